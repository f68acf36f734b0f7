/* Cases that other libraries got wrong, each with others of its kind. Stale shadows
 * are in cache.c. */
#include "cases.h"
#include "rays.h"
#include "rescale.h"

static const uint8_t ALL_SOLID[16] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};

/* A barrier from (96, 0) to (112, 256): whole, as 16 casters of some kind, or as one grid. */
static Shot shoot_barrier(int32_t build, int32_t variant)
{
    static const double scales[] = {1, 0.5, 2.37};
    clear_stage();
    const double scale = scales[variant % 3], shift = variant / 3 % 2 * 0.5 / scale;
    const int32_t edge = variant / 6 % 3;
    aim_camera((Vec2){(scale > 1 ? 70 : -0.5) + shift, (scale > 1 ? 70 : -0.5) + shift}, scale);
    rush_light light = plain_light(40, variant / 18 ? 101.3 : 128, 300);
    light.source_radius = edge == 1 ? 9 : 0;
    add_light(light);
    stage.options.soft_shadows = edge == 2;
    rush_caster grid = block_caster(RUSH_CASTER_TILES, (Rect){96, 0, 112, 16});
    grid.tiles = (rush_tiles_shape){ALL_SOLID, 1, 16};
    if (build == -1) add_caster(box_caster((Rect){96, 0, 112, 256}));
    if (build == 3) add_caster(grid);
    for (int32_t y = 0; y < 256 && build >= 0 && build < 3; y += 16)
        add_caster(block_caster((rush_caster_kind)build, (Rect){96, y, 112, y + 16}));
    return shoot(RUSH_VIEW_LIGHTMAP);
}

START_TEST(no_light_leaks_between_tiles)
{
    const Shot whole = shoot_barrier(-1, _i);
    for (int32_t build = 0; build < 4; build++) {
        const Shot tiled = shoot_barrier(build, _i);
        FOR_EACH_PIXEL (x, y, tiled) {
            const Vec2 p = centre_of(&tiled, x, y);
            EXPECT(p.x < 120 || p.x > 250 || p.y < 64 || p.y > 192 || tiled.pixels[y][x].r == 0,
                   "build %d leaks at (%d, %d)", build, x, y);
        }
        /* Only boxes and tiles are snapped to whole pixels. */
        if (build != RUSH_CASTER_POLYGON) EXPECT_ALIKE(whole, tiled, 2);
    }
}
END_TEST

START_TEST(crossing_lines_both_cast)
{
    static const Vec2 points[] = {{100, 60}, {140, 140}, {140, 60}, {100, 140}};
    add_light(plain_light(20, 100, 200));
    for (int i = 0; i < 4; i += 2) add_caster(polygon_caster(points + i, 2, _i));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 115, 100, 134);
    EXPECT_GREY(shot, 125, 101, 0);
    expect_model(1, 2);
}
END_TEST

START_TEST(a_polygon_that_crosses_itself_casts_from_both_loops)
{
    static const Vec2 points[] = {{100, 60}, {140, 140}, {100, 140}, {140, 60}};
    add_light(plain_light(20, 100, 200));
    rush_caster bow = polygon_caster(points, 4, true);
    bow.shadows_itself = _i;
    add_caster(bow);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 115, 100, 134);
    for (int32_t y = 60; y <= 140; y++) EXPECT_GREY(shot, 150, y, 0);
}
END_TEST

static const Vec2 DIAMOND[] = {{130, 100}, {170, 140}, {130, 180}, {90, 140}};

START_TEST(a_light_in_line_with_an_edge_is_steady)
{
    add_caster(polygon_caster(DIAMOND, 4, true));
    add_light(plain_light(50 + (_i % 3 - 1) * 0.01, 180 + (_i / 3 % 3 - 1) * 0.01, 200));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 190, 120, 0);
    EXPECT_GREY(shot, 120, 90, 110);
}
END_TEST

START_TEST(a_light_may_be_in_line_with_any_edge_of_any_caster)
{
    static const Vec2 lights[] = {{60, 100},  {200, 140}, {100, 30},
                                  {140, 190}, {60, 60},   {180, 60}};
    rush_caster caster = block_caster((rush_caster_kind)(_i % 3), (Rect){100, 100, 140, 140});
    caster.shadows_itself = _i / 3 % 2;
    add_caster(caster);
    add_caster(polygon_caster((const Vec2[]){{60, 200}, {60, 170}}, 2, false));
    const rush_light_id id = add_light(plain_light(0, 0, 200));
    for (int32_t i = 0; i < 18; i++) {
        const double nudge = (i % 3 - 1) * 0.01;
        ASSERT_OK(rush_move_light(stage.scene, id, plus(lights[i / 3], (Vec2){nudge, -nudge})));
        expect_model(7, 2);
    }
}
END_TEST

START_TEST(a_bearer_does_not_block_its_own_torch)
{
    const rush_caster_id bearer =
        add_caster(block_caster((rush_caster_kind)_i, (Rect){124, 130, 140, 146}));
    add_caster(box_caster((Rect){170, 120, 180, 136}));
    rush_light torch = plain_light(128, 128, 100);
    torch.ignored = &bearer;
    torch.ignored_count = 1;
    add_light(torch);
    Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 128, 160, 173);
    EXPECT_GREY(shot, 200, 128, 0);
    add_light(plain_light(130, 110, 100));
    shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 128, 160, 173);
}
END_TEST

START_TEST(a_low_caster_has_a_shadow_that_ends)
{
    rush_light light = plain_light(50, 128, 200);
    light.height = (rush_optional){true, _i ? 20 : 40};
    add_light(light);
    rush_caster line = polygon_caster((const Vec2[]){{90, 100}, {90, 156}}, 2, false);
    line.height = (rush_optional){true, 20};
    add_caster(line);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    for (int32_t x = 50; x < SIDE; x++)
        if (x != 90 && x != 130)
            EXPECT_GREY(shot, x, 128,
                        x > 90 && (x < 130 || _i) ? 0 : max(255 * (1 - (x - 50) / 200.0), 0));
}
END_TEST

START_TEST(a_world_in_metres_looks_the_same)
{
    stage_random_scene(7000 + _i);
    rescale_stage(1, (Vec2){0, 0});
    const Shot pixels = shoot(RUSH_VIEW_FINAL);
    rescale_stage(_i % 4 ? 1.0 / 32 : 1024, (Vec2){0, 0});
    const Shot metres = shoot(RUSH_VIEW_FINAL);
    EXPECT_ALIKE(pixels, metres, 0);
}
END_TEST

START_TEST(a_world_far_from_the_origin_looks_the_same)
{
    stage_random_scene(8000 + _i);
    aim_camera((Vec2){-20.25, -30}, 1);
    stage.options.cell_size = 0;
    rescale_stage(1, (Vec2){0, 0});
    const Shot here = shoot(RUSH_VIEW_FINAL);
    rescale_stage(1, (Vec2){0x1p26, -0x1p25});
    const Shot there = shoot(RUSH_VIEW_FINAL);
    /* Positions lose their last bits, which may tip a band or a nearest texel at the odd pixel. */
    int32_t unlike = 0;
    FOR_EACH_PIXEL (x, y, here) unlike += difference(here.pixels[y][x], there.pixels[y][x]) > 2;
    ck_assert_int_le(unlike, 4);
}
END_TEST

START_TEST(lights_and_casters_off_the_screen_count)
{
    static const Vec2 ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const Vec2 way = ways[_i], seen = along((Vec2){128, 128}, way, -118),
               at = along(seen, way, -50);
    add_light(plain_light(at.x, at.y, 100));
    Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, (int32_t)seen.x, (int32_t)seen.y, 128);
    add_caster(box_caster(rect_around(along(seen, way, -30), (Vec2){3, 3})));
    shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, (int32_t)seen.x, (int32_t)seen.y, 0);
}
END_TEST

START_TEST(overlapping_lights_do_not_blow_out)
{
    static const double expected[] = {168, 200, 120};
    stage.options.light_blend = (rush_light_blend)_i;
    add_light(plain_light(88, 128, 100));
    add_light(plain_light(168, 128, 100));
    const Shot shot = light_flat_picture((rush_colour){200, 200, 200, 255});
    EXPECT_GREY(shot, 128, 128, expected[_i]);
}
END_TEST

START_TEST(hundreds_of_dim_lights_add_up)
{
    stage.options.light_blend = _i % 2 ? RUSH_LIGHT_BLEND_ADD : RUSH_LIGHT_BLEND_SCREEN;
    rush_light light = plain_light(128, 128, _i / 2 ? 400 : 60);
    light.strength = 0.002;
    for (int i = 0; i < 400; i++) add_light(light);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    for (int32_t x = 128; x < SIDE; x++) {
        const double each = 0.002 * max(1 - (x - 128) / light.radius, 0);
        const double sum = _i % 2 ? 400 * each : 1 - pow(1 - each, 400);
        /* Each light may lose the last of 16 bits. */
        ck_assert_double_eq_tol(shot.pixels[128][x].r, 255 * sum, 1 + 400 / 257.0);
    }
}
END_TEST

/* The light has a peak of 16 levels and a radius of 256, at the frame's corner. */
static void expect_true_means(const Shot *shot, bool is_565, double tolerance)
{
    for (int32_t block = 0; block < SIDE * SIDE / 64; block++) {
        double error = 0, truth = 0;
        for (int32_t i = 0; i < 64; i++) {
            const int32_t x = block % 32 * 8 + i % 8, y = block / 32 * 8 + i / 8;
            uint16_t word;
            memcpy(&word, (const uint8_t *)shot->pixels[y] + 2 * x, sizeof word);
            const double level = 16 * max(1 - hypot(x, y) / 256, 0);
            truth += level;
            error += (is_565 ? (word >> 11) * 255.0 / 31 : shot->pixels[y][x].r) - level;
        }
        EXPECT(fabs(error) / 64 <= (truth > 0 ? tolerance : 0), "block %d is out by %.2f", block,
               error / 64);
    }
}

START_TEST(dither_keeps_the_true_mean_and_black_stays_black)
{
    rush_light light = plain_light(0, 0, 256);
    light.colour = (rush_colour){16, 16, 16, 255};
    add_light(light);
    stage.options.dither = true;
    stage.options.light_blend = (rush_light_blend)_i;
    Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    expect_true_means(&shot, false, 0.3);

    memset(shot.pixels, 255, sizeof shot.pixels);
    rush_renderer *renderer = new_renderer(RUSH_ISA_BEST, 1);
    const rush_buffer picture = buffer_of(&shot, RUSH_FORMAT_RGB565);
    ASSERT_OK(rush_light_picture(renderer, &picture));
    rush_renderer_destroy(renderer);
    expect_true_means(&shot, true, 1.5); /* its steps are 8.2 levels */
}
END_TEST

START_TEST(a_smaller_lightmap_is_right_to_the_last_row_and_column)
{
    stage.width = 253 - _i / 2 * 61;
    stage.height = 251 - _i / 2 * 47;
    stage.options.lightmap_scale = _i % 2 ? 2 : 4;
    add_light(plain_light(300, 280, 400));
    add_wall(wall_at((Rect){50.3, 41, 101, 97}));
    expect_model(1, 2);
}
END_TEST

START_TEST(a_symmetric_cookie_stays_symmetric)
{
    static const int32_t sizes[][2] = {{17, 5}, {1, 1}, {2, 2}, {1, 16}};
    const int32_t width = sizes[_i][0], height = sizes[_i][1];
    rush_colour texels[17 * 5];
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t x = min_int(i % width, width - 1 - i % width),
                      y = min_int(i / width, height - 1 - i / width);
        texels[i] = (rush_colour){(uint8_t)(200 + 77 * x + 40 * y), (uint8_t)(90 * y), 255, 255};
    }
    rush_light light = plain_light(128, 128, 100.3);
    light.cookie = add_image(texels, width, height);
    add_light(light);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    for (int32_t y = 1; y < SIDE; y++)
        for (int32_t x = 1; x < SIDE; x++)
            EXPECT(difference(shot.pixels[y][x], shot.pixels[y][SIDE - x]) <= 2 &&
                       difference(shot.pixels[y][x], shot.pixels[SIDE - y][x]) <= 2,
                   "at (%d, %d)", x, y);
    expect_model(3, 2);
}
END_TEST

TCase *pitfall_cases(void)
{
    TCase *tests = staged_case("pitfalls");
    tcase_add_loop_test(tests, no_light_leaks_between_tiles, 0, 36);
    tcase_add_loop_test(tests, crossing_lines_both_cast, 0, 2);
    tcase_add_loop_test(tests, a_polygon_that_crosses_itself_casts_from_both_loops, 0, 2);
    tcase_add_loop_test(tests, a_light_in_line_with_an_edge_is_steady, 0, 9);
    tcase_add_loop_test(tests, a_light_may_be_in_line_with_any_edge_of_any_caster, 0, 6);
    tcase_add_loop_test(tests, a_bearer_does_not_block_its_own_torch, 0, 3);
    tcase_add_loop_test(tests, a_low_caster_has_a_shadow_that_ends, 0, 2);
    tcase_add_loop_test(tests, a_world_in_metres_looks_the_same, 0, seeds(64));
    tcase_add_loop_test(tests, a_world_far_from_the_origin_looks_the_same, 0, seeds(32));
    tcase_add_loop_test(tests, lights_and_casters_off_the_screen_count, 0, 4);
    tcase_add_loop_test(tests, overlapping_lights_do_not_blow_out, 0, 3);
    tcase_add_loop_test(tests, hundreds_of_dim_lights_add_up, 0, 4);
    tcase_add_loop_test(tests, dither_keeps_the_true_mean_and_black_stays_black, 0, 3);
    tcase_add_loop_test(tests, a_smaller_lightmap_is_right_to_the_last_row_and_column, 0, 6);
    tcase_add_loop_test(tests, a_symmetric_cookie_stays_symmetric, 0, 4);
    return tests;
}
