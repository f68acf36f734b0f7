/* The views, and the camera. */
#include "cases.h"
#include "stage.h"

#include <stdlib.h>

START_TEST(the_layers_views_add_up_to_the_lightmap)
{
    stage_random_scene(10000 + _i);
    stage.options.cell_size = 0;
    stage.options.dither = false;
    stage.options.bands = 0;
    stage.options.shading.style = RUSH_NORMAL_SHADING_SMOOTH;
    const Shot lightmap = shoot(RUSH_VIEW_LIGHTMAP);
    static int32_t greens[SIDE][SIDE], alphas[SIDE][SIDE];
    memset(greens, 0, sizeof greens);
    memset(alphas, 0, sizeof alphas);
    for (int layer = 0; layer < 3; layer++) {
        const Shot mask = shoot((rush_view)(RUSH_VIEW_GROUND_MASK + layer)),
                   light = shoot((rush_view)(RUSH_VIEW_GROUND_LIGHT + layer));
        FOR_EACH_PIXEL (x, y, mask) {
            const rush_colour m = mask.pixels[y][x], l = light.pixels[y][x];
            EXPECT(difference(m, (rush_colour){m.a, m.a, m.a, l.a}) <= 1 && l.g <= l.a,
                   "layer %d at (%d, %d)", layer, x, y);
            greens[y][x] += l.g;
            alphas[y][x] += m.a;
        }
    }
    FOR_EACH_PIXEL (x, y, lightmap)
        EXPECT(abs(greens[y][x] - lightmap.pixels[y][x].g) <= 2 &&
                   abs(alphas[y][x] - lightmap.pixels[y][x].a) <= 2,
               "(%d, %d) adds up to %d and alpha %d, not %d and %d", x, y, greens[y][x],
               alphas[y][x], lightmap.pixels[y][x].g, lightmap.pixels[y][x].a);
}
END_TEST

START_TEST(the_final_view_is_the_unlit_one_lit_in_place)
{
    stage_random_scene(11000 + _i);
    const Shot final = shoot(RUSH_VIEW_FINAL);
    Shot picture = shoot(RUSH_VIEW_UNLIT);
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    const rush_buffer buffer = buffer_of(&picture, RUSH_FORMAT_RGBA8);
    ASSERT_OK(rush_light_picture(renderer, &buffer));
    rush_renderer_destroy(renderer);
    EXPECT_ALIKE(final, picture, 0);
    FOR_EACH_PIXEL (x, y, final) {
        const rush_colour p = final.pixels[y][x];
        EXPECT(p.r <= p.a && p.g <= p.a && p.b <= p.a, "(%d, %d) is not premultiplied", x, y);
    }
}
END_TEST

START_TEST(receivers_are_painted_by_z_index_then_foot_then_age)
{
    static const struct {
        Rect area;
        double z_index;
        uint8_t level;
    } walls[] = {{{0, 0, 20, 50}, 1, 10},
                 {{0, 0, 40, 90}, 0, 20},
                 {{0, 0, 80, 70}, 0, 30},
                 {{40, 0, 60, 70}, 0, 40}};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        rush_wall wall = wall_at(walls[i].area);
        wall.z_index = walls[i].z_index;
        wall.art.colour =
            (rush_optional_colour){true, {walls[i].level, walls[i].level, walls[i].level, 255}};
        add_wall(wall);
    }
    rush_ground ground = rush_default_ground();
    ground.z_index = 9;
    ground.art.sprite = add_image((const rush_colour[]){WHITE, BLACK, BLACK}, 3, 1);
    add_ground(ground);
    const Shot shot = shoot(RUSH_VIEW_UNLIT);
    static const double levels[] = {10, 20, 40, 30};
    for (int32_t i = 0; i < 4; i++) EXPECT_GREY(shot, 10 + 20 * i, 30, levels[i]);
    for (int32_t x = 1; x < SIDE; x++) EXPECT_GREY(shot, x, 200, x % 3 == 1 ? 255 : 0);
    EXPECT_PIXEL(shot, 0, 200, 0, 0, 0, 0);
}
END_TEST

START_TEST(the_map_views_are_flat_and_dull_without_maps)
{
    rush_ground ground = rush_default_ground();
    ground.art.normal_map = ground.art.specular_map =
        add_image(&(rush_colour){200, 100, 220, 255}, 1, 1);
    add_ground(ground);
    add_wall(rush_default_wall());
    const Shot normals = shoot(RUSH_VIEW_NORMALS), specular = shoot(RUSH_VIEW_SPECULAR);
    EXPECT_PIXEL(normals, 100, 100, 200, 100, 220, 255);
    EXPECT_PIXEL(specular, 100, 100, 200, 100, 220, 255);
    EXPECT_PIXEL(normals, 30, 30, 127, 127, 255, 255);
    EXPECT_GREY(specular, 30, 30, 0);
}
END_TEST

START_TEST(outlines_follow_lights_and_casters)
{
    add_light(plain_light(80, 80, 50));
    add_caster(block_caster((rush_caster_kind)_i, (Rect){150, 150, 200, 220}));
    Shot shot = light_flat_picture(BLACK);
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    const rush_buffer picture = buffer_of(&shot, RUSH_FORMAT_RGBA8);
    ASSERT_OK(rush_draw_outlines(renderer, &picture));
    rush_renderer_destroy(renderer);
    ck_assert_int_gt(difference(shot.pixels[80][130], BLACK), 60);
    ck_assert_int_gt(difference(shot.pixels[180][150], BLACK), 60);
    EXPECT_GREY(shot, 220, 40, 0);
    EXPECT_GREY(shot, 80, 105, 0);
}
END_TEST

START_TEST(covered_pixels_are_exactly_those_of_the_mask)
{
    Random random = {(uint64_t)_i};
    const rush_camera camera = random_camera(&random);
    ASSERT_OK(rush_set_camera(stage.scene, &camera));
    stage.width = random_int(&random, 100, SIDE);
    const Vec2 position = times(random_place(&random), 0.5625);
    const rush_wall wall =
        wall_at(rect_at(position, plus(times(random_place(&random), 0.3125), (Vec2){8, 8})));
    add_wall(wall);
    const Shot shot = shoot(RUSH_VIEW_WALL_MASK_1);
    const rush_pixel_rect covered = rush_covered_pixels(shot.viewport, wall.position, wall.size);
    const Rect r = rect_at(wall.position, wall.size);
    FOR_EACH_PIXEL (x, y, shot) {
        const bool in = x >= covered.x && x < covered.x + covered.width && y >= covered.y &&
                        y < covered.y + covered.height;
        const Vec2 p = minus(centre_of(&shot, x, y), (Vec2){1e-9, 1e-9});
        EXPECT(shot.pixels[y][x].a == 255 * in &&
                   in == (p.x > r.left && p.x <= r.right && p.y > r.top && p.y <= r.bottom),
               "at (%d, %d)", x, y);
    }
}
END_TEST

START_TEST(world_and_screen_convert_both_ways)
{
    Random random = {1};
    for (int i = 0; i < 200; i++) {
        const rush_camera camera = random_camera(&random);
        ASSERT_OK(rush_set_camera(stage.scene, &camera));
        const rush_viewport viewport = rush_get_viewport(stage.scene, 321, 200);
        const Vec2 world = random_place(&random), screen = rush_world_to_screen(viewport, world);
        const Vec2 exact = along((Vec2){321 * camera.anchor.x, 200 * camera.anchor.y},
                                 minus(world, camera.position), camera.scale);
        const double step = camera.pixel_snap ? 1 : 1.0 / 256;
        ck_assert(max(fabs(screen.x - exact.x), fabs(screen.y - exact.y)) <= step / 2 + 1e-9);
        ck_assert(fmod(viewport.origin.x, step) == 0 && fmod(viewport.origin.y, step) == 0);
        ck_assert_double_lt(length(minus(rush_screen_to_world(viewport, screen), world)), 1e-9);
    }
}
END_TEST

TCase *view_cases(void)
{
    TCase *tests = staged_case("views");
    tcase_add_loop_test(tests, the_layers_views_add_up_to_the_lightmap, 0, seeds(32));
    tcase_add_loop_test(tests, the_final_view_is_the_unlit_one_lit_in_place, 0, seeds(48));
    tcase_add_test(tests, receivers_are_painted_by_z_index_then_foot_then_age);
    tcase_add_test(tests, the_map_views_are_flat_and_dull_without_maps);
    tcase_add_loop_test(tests, outlines_follow_lights_and_casters, 0, 3);
    tcase_add_loop_test(tests, covered_pixels_are_exactly_those_of_the_mask, 0, seeds(48));
    tcase_add_test(tests, world_and_screen_convert_both_ways);
    return tests;
}
