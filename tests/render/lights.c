/* Flicker, the sun, view cones, and the shadows that rays.c does not know. */
#include "cases.h"
#include "stage.h"

static Shot shoot_at_time(double seconds)
{
    ASSERT_OK(rush_set_time(stage.scene, seconds));
    return shoot(RUSH_VIEW_LIGHTMAP);
}

START_TEST(flicker_is_smooth_bounded_and_a_function_of_time)
{
    rush_light light = plain_light(0, 0, 100);
    light.core = 0.5;
    light.strength = 0.5;
    light.flicker = (rush_flicker){.amount = 0.4, .rate = 5, .seed = (uint32_t)_i};
    add_light(light);
    stage.width = stage.height = 1;
    int32_t levels[200], least = 255, most = 0;
    for (int32_t i = 0; i < 200; i++) {
        levels[i] = shoot_at_time(i / 50.0 - 1).pixels[0][0].r;
        least = min_int(least, levels[i]);
        most = max_int(most, levels[i]);
        /* A tenth of a change from one extreme to the other, at smoothstep's steepest. */
        EXPECT(i == 0 || fabs(levels[i] - levels[i - 1] + 0.0) <= 0.15 * 102 + 1, "a jump at %d",
               i);
    }
    ck_assert(least >= 76 && most <= 179 && most - least > 40);
    ck_assert_int_eq(shoot_at_time(37 / 50.0 - 1).pixels[0][0].r, levels[37]);
}
END_TEST

START_TEST(a_light_sways_no_farther_than_asked)
{
    rush_light light = plain_light(32, 32, 20);
    light.flicker.sway = 6;
    add_light(light);
    stage.width = stage.height = 64;
    double farthest = 0;
    for (int32_t i = 0; i < 100; i++) {
        const Shot shot = shoot_at_time(i * 0.37);
        Vec2 moment = {0, 0};
        double total = 0;
        FOR_EACH_PIXEL (x, y, shot) {
            moment = along(moment, (Vec2){x - 32, y - 32}, shot.pixels[y][x].r);
            total += shot.pixels[y][x].r;
        }
        ck_assert_double_eq_tol(total / (255 * PI * 400 / 3), 1, 0.01);
        farthest = max(farthest, length(moment) / total);
    }
    ck_assert(farthest > 4 && farthest < 6.05);
}
END_TEST

static void set_sun(rush_sun sun) { ASSERT_OK(rush_set_sun(stage.scene, &sun)); }

START_TEST(the_sun_interpolates_its_keys_round_the_clock)
{
    static const double levels[][2] = {{6, 200},  {9, 175}, {18, 100}, {21, 50}, {22, 33.3},
                                       {1, 33.3}, {3, 100}, {33, 175}, {-3, 50}};
    rush_sun sun = rush_default_sun();
    sun.keys[0] = (rush_day_key){.time = 18, .colour = {100, 100, 100, 255}};
    sun.keys[1] = (rush_day_key){.time = 24, .colour = BLACK};
    sun.keys[2] = (rush_day_key){.time = 6, .colour = {200, 200, 200, 255}};
    sun.key_count = 3;
    stage.options.ambient.colour = WHITE;
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        sun.time_of_day = levels[i][0];
        set_sun(sun);
        const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
        EXPECT_GREY(shot, 5, 5, levels[i][1]);
    }
}
END_TEST

START_TEST(the_sun_dims_the_lamps_that_it_manages)
{
    /* The ambient light, whether the lamp of 0.3 is managed, and what is left of it under 0.6. */
    static const double cases[][3] = {{0.4, 1, 0.2}, {0, 1, 0.3}, {0.4, 0, 0.3}, {0.6, 1, 0}};
    const double *given = cases[_i];
    rush_sun sun = rush_default_sun();
    sun.keys[0].colour = (rush_colour){0, (uint8_t)(given[0] * 255 + 0.5), 0, 255};
    sun.key_count = 1;
    sun.max_intensity = 0.6;
    set_sun(sun);
    rush_light light = plain_light(100, 100, 80);
    light.strength = 0.3;
    light.sun_managed = given[1] != 0;
    add_light(light);
    stage.options.light_blend = RUSH_LIGHT_BLEND_ADD;
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    const double peak = 255 * given[2];
    EXPECT_PIXEL(shot, 100, 100, peak, peak + 255 * given[0], peak, 255);
    EXPECT_PIXEL(shot, 140, 100, peak / 2, peak / 2 + 255 * given[0], peak / 2, 255);
}
END_TEST

START_TEST(the_sun_steers_its_light_from_right_to_left)
{
    static const struct {
        double hour;
        int32_t dark_x, dark_y;
    } cases[] = {{9, 113, 113}, {12, 128, 108}, {15, 143, 113}};
    rush_sun sun = rush_default_sun();
    sun.keys[0].colour = BLACK;
    sun.key_count = 1;
    sun.light = add_directional_light(rush_default_directional_light());
    add_caster(box_caster((Rect){124, 124, 132, 132}));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sun.time_of_day = cases[i].hour;
        set_sun(sun);
        const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
        EXPECT_GREY(shot, cases[i].dark_x, cases[i].dark_y, 0);
        ck_assert_int_gt(shot.pixels[SIDE - cases[i].dark_y][SIDE - cases[i].dark_x].r, 100);
    }
    sun.time_of_day = 23;
    set_sun(sun);
    const Shot night = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(night, 10, 200, 0);
}
END_TEST

START_TEST(a_view_cone_is_drawn_over_the_frame_and_adds_no_light)
{
    rush_light guard = plain_light(40, 128, 150);
    guard.view_cone = true;
    guard.cone = (rush_cone){true, 0, 1, 1};
    guard.colour = (rush_colour){255, 0, 0, 128};
    guard.hidden_colour = (rush_colour){0, 0, 255, 255};
    guard.caster_mask = 2;
    add_light(guard);
    rush_caster wall = box_caster((Rect){100, 130, 110, 160});
    wall.category = 2;
    add_caster(wall);
    add_caster(box_caster((Rect){100, 100, 110, 126}));
    stage.options.ambient.colour = (rush_colour){100, 100, 100, 255};
    stage.options.lightmap_scale = _i ? 4 : 1;
    Shot shot = light_flat_picture(WHITE);
    EXPECT_GREY(shot, 150, 110, 100);

    stage.options.show_view_cones = true;
    shot = light_flat_picture(WHITE);
    EXPECT_PIXEL(shot, 150, 110, 178, 50, 50, 255);
    EXPECT_PIXEL(shot, 150, 150, 0, 0, 255, 255);
    EXPECT_GREY(shot, 60, 100, 100);
    EXPECT_GREY(shot, 195, 128, 100);
    shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_GREY(shot, 150, 110, 100);
}
END_TEST

static rush_light even_light(double x, double y)
{
    rush_light light = plain_light(x, y, 1000);
    light.core = 0.9;
    return light;
}

START_TEST(a_light_inside_a_caster_or_on_a_shared_edge_ignores_it)
{
    const rush_caster_kind kind = (rush_caster_kind)_i;
    add_caster(block_caster(kind, (Rect){100, 100, 120, 140}));
    add_caster(block_caster(kind, (Rect){120, 100, 140, 140}));
    /* Inside the left one, on the edge that they share, and on the left one's outer edge. */
    static const double cases[][3] = {{110, 255, 0}, {120, 255, 255}, {100, 255, 0}};
    const rush_light_id id = add_light(even_light(0, 0));
    for (int i = 0; i < 3; i++) {
        ASSERT_OK(rush_move_light(stage.scene, id, (Vec2){cases[i][0], 120}));
        const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
        EXPECT_GREY(shot, 50, 120, cases[i][1]);
        EXPECT_GREY(shot, 200, 120, cases[i][2]);
        EXPECT_GREY(shot, 110, 60, i == 2 ? 0 : 255);
    }
}
END_TEST

START_TEST(a_soft_shadow_keeps_its_edge_and_has_a_gaussian_halo)
{
    static const double amounts[] = {3, 8, 30};
    const double amount = amounts[_i % 3], scale = _i / 3 ? 2 : 1;
    aim_camera((Vec2){0, 0}, scale);
    add_light(even_light(-200, 64));
    add_caster(box_caster((Rect){-150, 64, -140, 400}));
    stage.options.soft_shadows = true;
    stage.options.soft_amount = amount;
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    for (int32_t y = 0; y < SIDE; y++) {
        const double outside = 64 - centre_of(&shot, 77, y).y;
        const double level = outside < 0 ? 0 : 255 * erfc(-outside / (amount / 2) / sqrt(2)) / 2;
        ck_assert_double_eq_tol(shot.pixels[y][77].r, level, 4);
    }
}
END_TEST

START_TEST(light_penetrates_a_little_and_never_comes_out_behind)
{
    const rush_caster_kind kind = (rush_caster_kind)(_i % 3);
    rush_directional_light far = rush_default_directional_light();
    far.direction = 0;
    far.shadow_length = 200;
    if (_i / 3)
        add_directional_light(far);
    else
        add_light(even_light(20, 128));
    add_caster(block_caster(kind, (Rect){100, 100, 108, 156}));
    add_caster(block_caster(kind, (Rect){108, 100, 115, 156}));
    add_caster(block_caster(kind, (Rect){150, 110, 170, 146}));
    stage.options.penetration = 20;
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    for (int32_t x = 90; x < SIDE; x++)
        if (x != 100 && x != 115)
            EXPECT_GREY(shot, x, 128, x > 115 ? 0 : 255 * saturate(1 - (x - 100) / 20.0));
    if (_i / 3 == 0) EXPECT_GREY(shot, 110, 148, 255 * (1 - hypot(10, 10 * 20 / 90.0) / 20));
}
END_TEST

START_TEST(sprites_and_ellipses_follow_a_directional_light)
{
    rush_directional_light far = rush_default_directional_light();
    far.direction = PI;
    add_directional_light(far);
    rush_caster sprite = rush_default_caster(RUSH_CASTER_SPRITE);
    sprite.position = (Vec2){200, 40};
    sprite.size = (Vec2){20, 20};
    sprite.sprite.anchor = sprite.sprite.offset = (Vec2){0.5, 1};
    sprite.sprite.length = (rush_throw){10, {true, 100}};
    sprite.sprite.image = add_image(&(rush_colour){9, 9, 9, 153}, 1, 1);
    add_caster(sprite);
    rush_caster ellipse = rush_default_caster(RUSH_CASTER_ELLIPSE);
    ellipse.position = (Vec2){280, 150};
    ellipse.size = (Vec2){40, 20};
    ellipse.ellipse = (rush_ellipse_shape){{0.5, 0.5}, {0, {true, 200}}, 0.8};
    add_caster(ellipse);
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    FOR_EACH_PIXEL (x, y, shot) {
        const double in_sprite = min(50 - fabs(x - 160.0), 10 - fabs(y - 60.0));
        const double in_ellipse = 10 - hypot((x - 100) / 2.0, y - 160);
        if (fabs(in_sprite) < 1 || fabs(in_ellipse) < 1) continue;
        EXPECT_GREY(shot, x, y, in_sprite > 0 ? 102 : in_ellipse > 0 ? 51 : 255);
    }
}
END_TEST

START_TEST(a_casters_light_and_category_choose_what_it_blocks)
{
    rush_light red = even_light(20, 128), green = red;
    red.colour = (rush_colour){255, 0, 0, 255};
    red.caster_mask = 0;
    green.colour = (rush_colour){0, 255, 0, 255};
    green.caster_mask = 6;
    rush_caster own = box_caster((Rect){100, 60, 110, 90}),
                shared = box_caster((Rect){100, 120, 110, 136});
    own.light = add_light(red);
    own.category = shared.category = 4;
    add_light(green);
    add_caster(own);
    add_caster(shared);
    add_caster(box_caster((Rect){100, 166, 110, 196}));
    const Shot shot = shoot(RUSH_VIEW_LIGHTMAP);
    EXPECT_PIXEL(shot, 120, 66, 0, 255, 0, 255);
    EXPECT_PIXEL(shot, 120, 128, 255, 0, 0, 255);
    EXPECT_PIXEL(shot, 120, 190, 255, 255, 0, 255);
}
END_TEST

TCase *light_cases(void)
{
    TCase *tests = staged_case("lights");
    tcase_add_loop_test(tests, flicker_is_smooth_bounded_and_a_function_of_time, 0, 3);
    tcase_add_test(tests, a_light_sways_no_farther_than_asked);
    tcase_add_test(tests, the_sun_interpolates_its_keys_round_the_clock);
    tcase_add_loop_test(tests, the_sun_dims_the_lamps_that_it_manages, 0, 4);
    tcase_add_test(tests, the_sun_steers_its_light_from_right_to_left);
    tcase_add_loop_test(tests, a_view_cone_is_drawn_over_the_frame_and_adds_no_light, 0, 2);
    tcase_add_loop_test(tests, a_light_inside_a_caster_or_on_a_shared_edge_ignores_it, 0, 3);
    tcase_add_loop_test(tests, a_soft_shadow_keeps_its_edge_and_has_a_gaussian_halo, 0, 6);
    tcase_add_loop_test(tests, light_penetrates_a_little_and_never_comes_out_behind, 0, 6);
    tcase_add_test(tests, sprites_and_ellipses_follow_a_directional_light);
    tcase_add_test(tests, a_casters_light_and_category_choose_what_it_blocks);
    return tests;
}
