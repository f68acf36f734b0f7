/* Grounds' and walls' art: masks, sheets, flips, emissive light and normal maps. */
#include "cases.h"
#include "stage.h"

START_TEST(a_walls_mask_is_its_colour_then_its_mask_then_its_sprite_then_its_rectangle)
{
    static const double covers[] = {255, 100, 200, 255, 0};
    rush_wall wall = rush_default_wall();
    wall.art.colour = (rush_optional_colour){_i == 0, {1, 2, 3, 40}};
    if (_i <= 1) wall.mask = add_image(&(rush_colour){0, 0, 0, 100}, 1, 1);
    if (_i != 3) wall.art.sprite = add_image(&(rush_colour){0, 0, 0, 200}, 1, 1);
    stage.options.implicit_masks = _i != 4;
    add_wall(wall);
    const Shot shot = shoot(RUSH_VIEW_WALL_MASK_1);
    EXPECT_PIXEL(shot, 30, 30, covers[_i], covers[_i], covers[_i], covers[_i]);
}
END_TEST

enum { WIDE = 7, HIGH = 5, SHEET = 16, LEFT = 4, TOP = 9 };

/* The picture of a frame: within a sheet and as it is, or on its own and already flipped. */
static rush_image_id add_frame(int seed, bool in_sheet, bool flip_x, bool flip_y, bool normals)
{
    rush_colour sheet[SHEET][SHEET], frame[HIGH][WIDE];
    random_fill(&(Random){(uint64_t)seed}, sheet, sizeof sheet);
    for (int32_t y = 0; y < HIGH; y++)
        for (int32_t x = 0; x < WIDE; x++) {
            rush_colour *texel =
                &sheet[TOP + (flip_y ? HIGH - 1 - y : y)][LEFT + (flip_x ? WIDE - 1 - x : x)];
            if (normals) texel->a = 255, texel->b |= 192;
            frame[y][x] = *texel;
            if (normals && flip_x) frame[y][x].r = 255 - texel->r;
            if (normals && flip_y) frame[y][x].g = 255 - texel->g;
        }
    return in_sheet ? add_image(sheet[0], SHEET, SHEET) : add_image(frame[0], WIDE, HIGH);
}

static void stage_figure(int variant, bool in_sheet)
{
    clear_stage();
    const bool flip_x = variant & 1, flip_y = variant & 2;
    const rush_pixel_rect source =
        in_sheet ? (rush_pixel_rect){LEFT, TOP, WIDE, HIGH} : (rush_pixel_rect){0};
    stage.options.smooth_masks = variant & 4;
    /* Flipping may round a normal the other way, which specular light would magnify. */
    stage.options.shading.enabled = !flip_x && !flip_y;
    aim_camera((Vec2){-0.37, -0.21}, 1);
    rush_wall wall = wall_at((Rect){30.13, 20.07, 131.3, 97.9});
    wall.repeat = variant & 8;
    wall.art.sprite = add_frame(1, in_sheet, flip_x, flip_y, false);
    wall.mask = add_frame(2, in_sheet, flip_x, flip_y, false);
    wall.art.normal_map = add_frame(3, in_sheet, flip_x, flip_y, true);
    wall.art.specular_map = add_frame(4, in_sheet, flip_x, flip_y, false);
    wall.art.emissive_map = add_frame(5, in_sheet, flip_x, flip_y, false);
    rush_caster shadow = rush_default_caster(RUSH_CASTER_SPRITE);
    shadow.position = (Vec2){60, 70};
    shadow.sprite.image = wall.mask;
    wall.source = shadow.sprite.source = source;
    wall.flip_x = shadow.sprite.flip_x = in_sheet && flip_x;
    wall.flip_y = shadow.sprite.flip_y = in_sheet && flip_y;
    add_wall(wall);
    add_caster(shadow);
    add_light(plain_light(100, 190, 300));
}

START_TEST(a_flipped_frame_of_a_sheet_looks_like_an_image_of_its_own)
{
    static const rush_view views[] = {RUSH_VIEW_UNLIT, RUSH_VIEW_WALL_MASK_1, RUSH_VIEW_NORMALS,
                                      RUSH_VIEW_SPECULAR, RUSH_VIEW_LIGHTMAP};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        stage_figure(_i, true);
        const Shot framed = shoot(views[i]);
        stage_figure(_i, false);
        const Shot alone = shoot(views[i]);
        EXPECT_ALIKE(framed, alone, _i % 4 == 0 ? 0 : 2);
    }
}
END_TEST

START_TEST(emissive_light_is_screened_in_and_hidden_by_what_is_in_front)
{
    stage.options.ambient.colour = (rush_colour){51, 51, 51, 255};
    rush_ground lava = rush_default_ground();
    lava.art.emissive = (rush_optional_colour){true, {255, 100, 0, 255}};
    add_ground(lava);
    rush_wall window = wall_at((Rect){20, 20, 100, 100});
    window.art.emissive_map = add_image(&(rush_colour){0, 200, 255, 255}, 1, 1);
    add_wall(window);
    window.position.x = 120;
    window.art.emissive = (rush_optional_colour){true, {255, 128, 0, 255}};
    window.layer = RUSH_WALL_LAYER_TWO;
    window.receives_light = false;
    add_wall(window);
    add_wall(wall_at((Rect){80, 60, 140, 130}));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_PIXEL(shot, 200, 200, 255, 131, 51, 255);
    EXPECT_PIXEL(shot, 40, 40, 51, 211, 255, 255);
    EXPECT_PIXEL(shot, 170, 40, 51, 131, 51, 255);
    EXPECT_GREY(shot, 90, 80, 51);
    EXPECT_GREY(shot, 110, 120, 51);
}
END_TEST

START_TEST(a_flat_normal_map_leaves_the_light_unchanged)
{
    rush_ground ground = rush_default_ground();
    ground.art.normal_map =
        add_image((const rush_colour[]){{127, 127, 255, 255}, {128, 128, 255, 255}}, 2, 1);
    add_ground(ground);
    rush_wall wall = rush_default_wall();
    wall.art.normal_map = ground.art.normal_map;
    add_wall(wall);
    add_light(plain_light(70, 90, 170));
    rush_directional_light far = rush_default_directional_light();
    far.strength = 0.3;
    add_directional_light(far);
    const Shot plain = shoot(RUSH_VIEW_LIGHTMAP);
    stage.options.shading.enabled = true;
    const Shot shaded = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_ALIKE(plain, shaded, 2);
}
END_TEST

/* N.L as a share of what a level surface gets, plus Blinn's specular with an exponent of 32. */
static double smooth_gain(const double normal[3], Vec2 to_light, double height, double shine)
{
    const double size = sqrt(dot(to_light, to_light) + height * height);
    const double facing = normal[0] * to_light.x + normal[1] * to_light.y + normal[2] * height;
    const double halfway = (facing + normal[2] * size) / hypot(length(to_light), height + size);
    return facing > 0 ? facing / height + shine * pow(max(halfway, 0), 32) : 0;
}

START_TEST(smooth_shading_scales_each_light_and_specular_adds)
{
    const bool on_wall = _i & 1, high = _i & 2, shiny = _i & 4;
    const rush_art art = {.normal_map = add_image(&(rush_colour){188, 97, 235, 255}, 1, 1),
                          .specular_map =
                              add_image(&(rush_colour){shiny ? 204 : 0, 0, 0, 255}, 1, 1)};
    const double size = sqrt(60 * 60 + 30 * 30 + 107 * 107),
                 normal[3] = {60 / size, -30 / size, 107 / size};
    rush_ground ground = rush_default_ground();
    rush_wall wall = wall_at((Rect){0, 0, SIDE, SIDE});
    wall.min_facing = 1;
    ground.art = wall.art = art;
    if (on_wall)
        add_wall(wall);
    else
        add_ground(ground);
    rush_light light = plain_light(128, 128, 160);
    light.strength = 0.4;
    light.height = (rush_optional){high, 90};
    add_light(light);
    stage.options.shading.enabled = true;
    stage.options.ambient.colour = (rush_colour){51, 51, 51, 255};
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    FOR_EACH_PIXEL (x, y, shot) {
        const Vec2 to_light = {128 - x, (on_wall ? 98 : 128) - y};
        const double gain = smooth_gain(normal, to_light, high ? 90 : 40, shiny ? 0.8 : 0);
        if (x > 0 && y > 0)
            EXPECT_GREY(shot, x, y,
                        mix(51, 255, saturate(0.4 * max(1 - length(to_light) / 160, 0) * gain)));
    }
}
END_TEST

START_TEST(only_the_ray_rule_lights_a_figure_through_a_wall)
{
    add_light(plain_light(128, 200, 400));
    add_caster(box_caster((Rect){0, 120, SIDE, 140}));
    add_wall(wall_at((Rect){120, 80, 136, 125}));
    Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 128, 90, 0);
    stage.options.wall_shadows = RUSH_WALL_SHADOWS_RAYS;
    shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 128, 90, 204);
}
END_TEST

TCase *receiver_cases(void)
{
    TCase *tests = staged_case("receivers");
    tcase_add_loop_test(
        tests, a_walls_mask_is_its_colour_then_its_mask_then_its_sprite_then_its_rectangle, 0, 5);
    tcase_add_loop_test(tests, a_flipped_frame_of_a_sheet_looks_like_an_image_of_its_own, 0, 16);
    tcase_add_test(tests, emissive_light_is_screened_in_and_hidden_by_what_is_in_front);
    tcase_add_test(tests, a_flat_normal_map_leaves_the_light_unchanged);
    tcase_add_loop_test(tests, smooth_shading_scales_each_light_and_specular_adds, 0, 8);
    tcase_add_test(tests, only_the_ray_rule_lights_a_figure_through_a_wall);
    return tests;
}
