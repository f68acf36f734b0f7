/* Putting light on the picture. */
#include "cases.h"
#include "stage.h"

static const rush_colour AMBIENT = {40, 20, 60, 255}, LAMP = {255, 180, 90, 255},
                         VEIL = {10, 30, 80, 200};

static double unit_of(rush_colour colour, int c)
{
    return (c == 0 ? colour.r : c == 1 ? colour.g : c == 2 ? colour.b : colour.a) / 255.0;
}

/* One channel of a picture's pixel, premultiplied, where the lamp's falloff is `shape`. */
static double blended(rush_colour picture, double shape, int c)
{
    const double alpha = unit_of(picture, 3), s = unit_of(picture, c),
                 lamp = shape * unit_of(LAMP, c);
    const double lightmap = 1 - (1 - unit_of(AMBIENT, c)) * (1 - lamp);
    const double beams = stage.options.light_highlight * lamp;
    switch (stage.options.scene_blend) {
    case RUSH_SCENE_BLEND_CANVAS: return min(s * lightmap + lightmap * (1 - alpha) + beams, 1);
    case RUSH_SCENE_BLEND_MULTIPLY: return alpha * min(s / alpha * lightmap + beams, 1);
    case RUSH_SCENE_BLEND_ADDITIVE: return alpha * min(s / alpha + lamp + beams, 1);
    default:
        return alpha * min(mix(s / alpha, unit_of(VEIL, c), unit_of(VEIL, 3) * (1 - shape)) +
                               shape * lamp + beams,
                           1);
    }
}

START_TEST(each_blend_follows_its_formula_on_ground_and_walls)
{
    stage.options.scene_blend = (rush_scene_blend)(_i % 4);
    stage.options.light_highlight = _i / 4 % 2 ? 0.3 : 0;
    stage.options.ambient.colour = AMBIENT;
    stage.options.darkness = VEIL;
    stage.options.ground_everywhere = false;
    add_ground(rush_default_ground());
    add_wall(wall_at((Rect){90, 20, 170, 110}));
    aim_camera((Vec2){-40.5, -0.5}, 1);
    rush_light light = plain_light(100, 128, 130);
    light.colour = LAMP;
    add_light(light);

    const rush_colour p =
        _i / 8 ? (rush_colour){90, 60, 20, 128} : (rush_colour){180, 120, 40, 255};
    const Shot shot = light_flat_picture(p);
    FOR_EACH_PIXEL (x, y, shot) {
        const Vec2 at = centre_of(&shot, x, y);
        const bool on_wall = at.x > 90 && at.x <= 170 && at.y > 20 && at.y <= 110;
        const double shape = max(1 - hypot(at.x - 100, at.y - (on_wall ? 98 : 128)) / 130, 0);
        const rush_colour got = shot.pixels[y][x];
        if (at.x <= 0 || at.y <= 0) {
            EXPECT(difference(got, p) == 0, "(%d, %d) changed, with no receiver there", x, y);
            continue;
        }
        /* The lights are rounded to bytes first, and the shadow blend uses them three times. */
        for (int c = 0; c < 3; c++)
            EXPECT(fabs(unit_of(got, c) - blended(p, shape, c)) * 255 <= 3,
                   "(%d, %d) has %.0f, not %.1f", x, y, 255 * unit_of(got, c),
                   255 * blended(p, shape, c));
        EXPECT(got.a == (_i % 4 == RUSH_SCENE_BLEND_CANVAS ? 255 : p.a), "alpha became %d", got.a);
    }
}
END_TEST

START_TEST(highlights_are_added_after_the_light)
{
    stage.options.ambient.colour = (rush_colour){51, 51, 51, 255};
    rush_highlight glow = rush_default_highlight();
    glow.colour = (rush_colour){200, 100, 0, 128};
    add_highlight(glow);
    glow.position.x = 32;
    glow.colour = (rush_colour){255, 255, 128, 255};
    glow.sprite = add_image((const rush_colour[]){WHITE, {250, 0, 100, 204}}, 2, 1);
    glow.source = (rush_pixel_rect){1, 0, 1, 1};
    add_highlight(glow);
    const Shot shot = light_flat_picture((rush_colour){100, 100, 100, 255});
    EXPECT_PIXEL(shot, 32, 64, 120, 70, 20, 255);
    EXPECT_PIXEL(shot, 33, 1, 255, 70, 60, 255);
    EXPECT_PIXEL(shot, 96, 30, 220, 20, 60, 255);
    EXPECT_GREY(shot, 97, 30, 20);
    EXPECT_GREY(shot, 30, 65, 20);
}
END_TEST

START_TEST(bands_round_the_combined_light_to_flat_steps)
{
    static const int32_t counts[] = {1, 4, 7, 255};
    const int32_t bands = stage.options.bands = counts[_i % 4];
    stage.options.dither = _i / 4;
    stage.options.ambient.colour = (rush_colour){30, 30, 30, 255};
    add_light(plain_light(100, 100, 140));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    FOR_EACH_PIXEL (x, y, shot) {
        const double light = mix(30 / 255.0, 1, max(1 - hypot(x - 100, y - 100) / 140, 0));
        const double step = shot.pixels[y][x].r * bands / 255.0;
        EXPECT(fabs(step - round(step)) <= bands / 255.0 &&
                   fabs(round(step) - light * bands) <= 0.5 + bands / 200.0,
               "(%d, %d) is on step %.2f for light %.2f", x, y, step, light * bands);
    }
}
END_TEST

START_TEST(cells_are_flat_and_fixed_to_the_world)
{
    static const double scales[] = {1, 2.5, 0.7};
    const double side = stage.options.cell_size = _i / 3 ? 5.3 : 8;
    aim_camera((Vec2){-23.25, -41}, scales[_i % 3]);
    add_light(plain_light(30, 20, 120));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    FOR_EACH_PIXEL (x, y, shot) {
        const Vec2 cell = times(centre_of(&shot, x, y), 1 / side);
        if (fabs(cell.x - round(cell.x)) < 1e-4 || fabs(cell.y - round(cell.y)) < 1e-4) continue;
        EXPECT_GREY(shot, x, y,
                    255 * max(1 - hypot((floor(cell.x) + 0.5) * side - 30,
                                        (floor(cell.y) + 0.5) * side - 20) /
                                      120,
                              0));
    }
}
END_TEST

START_TEST(a_smaller_lightmap_keeps_masks_sharp)
{
    stage_random_scene(9000 + _i);
    stage.options.cell_size = 0;
    stage.options.shading.enabled = false;
    stage.options.lightmap_scale = 1;
    const Shot full = shoot(RUSH_VIEW_LIGHTMAP);
    stage.options.lightmap_scale = _i % 2 ? 2 : 4;
    const Shot small = shoot(RUSH_VIEW_LIGHTMAP);
    double apart = 0;
    FOR_EACH_PIXEL (x, y, full) {
        EXPECT(full.pixels[y][x].a == small.pixels[y][x].a, "alpha at (%d, %d)", x, y);
        apart += difference(full.pixels[y][x], small.pixels[y][x]);
    }
    ck_assert_double_lt(apart / (SIDE * SIDE), 8); /* edges and noisy cookies are blurred */
}
END_TEST

TCase *blend_cases(void)
{
    TCase *tests = staged_case("blends");
    tcase_add_loop_test(tests, each_blend_follows_its_formula_on_ground_and_walls, 0, 16);
    tcase_add_test(tests, highlights_are_added_after_the_light);
    tcase_add_loop_test(tests, bands_round_the_combined_light_to_flat_steps, 0, 8);
    tcase_add_loop_test(tests, cells_are_flat_and_fixed_to_the_world, 0, 6);
    tcase_add_loop_test(tests, a_smaller_lightmap_keeps_masks_sharp, 0, seeds(24));
    return tests;
}
