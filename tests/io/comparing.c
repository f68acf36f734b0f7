#include "cases.h"

static rush_buffer two_by_two(rush_colour *pixels, rush_format format)
{
    return (rush_buffer){pixels, 2, 2, 8, format};
}

START_TEST(counts_and_maps_what_is_past_the_tolerance)
{
    rush_colour rgba[4] = {
        {10, 20, 30, 255}, {10, 20, 30, 255}, {10, 20, 30, 255}, {10, 20, 30, 255}};
    rush_colour bgrx[4] = {{30, 20, 10, 0}, {30, 22, 10, 1}, {39, 20, 10, 2}, {30, 20, 7, 3}},
                shown[4];
    const rush_buffer a = two_by_two(rgba, RUSH_FORMAT_RGBA8),
                      b = two_by_two(bgrx, RUSH_FORMAT_BGRX8);
    const rush_buffer map = two_by_two(shown, RUSH_FORMAT_RGBA8);
    rush_difference found;
    ASSERT_OK(rush_compare_pictures(&a, &b, 2, &map, &found));
    ck_assert(found.count == 2 && found.worst == 9 && found.worst_x == 0 && found.worst_y == 1);
    ck_assert(shown[0].r == shown[0].g && shown[1].r == shown[1].g);
    ck_assert(shown[2].r > shown[3].r && shown[3].r > 128 && shown[3].g == 0);
    ASSERT_OK(rush_compare_pictures(&a, &b, 9, NULL, &found));
    ck_assert(found.count == 0 && found.worst == 9);
}
END_TEST

START_TEST(refuses_what_it_cannot_compare)
{
    rush_colour pixels[4] = {{0}};
    const rush_buffer a = two_by_two(pixels, RUSH_FORMAT_RGBA8);
    rush_buffer b = a;
    rush_difference found;
    ASSERT_FAILS(rush_compare_pictures(&a, &b, 256, NULL, &found), RUSH_ERROR_ARGUMENT, "256");
    ASSERT_FAILS(rush_compare_pictures(&a, NULL, 0, NULL, &found), RUSH_ERROR_ARGUMENT, "b must");
    b.height = 1;
    ASSERT_FAILS(rush_compare_pictures(&a, &b, 0, NULL, &found), RUSH_ERROR_ARGUMENT, "2x1");
    ASSERT_FAILS(rush_compare_pictures(&a, &a, 0, &b, &found), RUSH_ERROR_ARGUMENT, "map is 2x1");
    b.stride = 7;
    ASSERT_FAILS(rush_compare_pictures(&b, &b, 0, NULL, &found), RUSH_ERROR_ARGUMENT, "stride");
}
END_TEST

START_TEST(checks_and_updates_a_golden_image)
{
    rush_colour pixels[4] = {{10, 20, 30, 40}, {50, 60, 70, 255}};
    rush_buffer frame = two_by_two(pixels, RUSH_FORMAT_RGBA8);
    ASSERT_FAILS(rush_check_golden(&frame, "cave.png", 0, false), RUSH_ERROR_SYSTEM, "cave.png");
    ck_assert(!exists("cave.png") && exists("cave.actual.png"));
    ASSERT_OK(rush_check_golden(&frame, "cave.png", 0, true));
    ASSERT_OK(rush_check_golden(&frame, "cave.png", 0, false));

    pixels[1].g += 3;
    ASSERT_OK(rush_check_golden(&frame, "cave.png", 3, true)); /* near enough to be left alone */
    ASSERT_FAILS(rush_check_golden(&frame, "cave.png", 2, false), RUSH_ERROR_FORMAT,
                 "(1, 0), by 3");
    ck_assert(exists("cave.diff.png"));
    ASSERT_OK(rush_check_golden(&frame, "cave.actual.png", 0, false));
    ASSERT_OK(rush_check_golden(&frame, "cave.png", 0, true));
    ck_assert_int_eq(count_files("."), 1);

    frame.width = 1;
    ASSERT_FAILS(rush_check_golden(&frame, "cave.png", 0, false), RUSH_ERROR_FORMAT,
                 "frame is 1x2");
}
END_TEST

TCase *comparing_tests(void)
{
    TCase *tests = scratch_case("comparing");
    tcase_add_test(tests, counts_and_maps_what_is_past_the_tolerance);
    tcase_add_test(tests, refuses_what_it_cannot_compare);
    tcase_add_test(tests, checks_and_updates_a_golden_image);
    return tests;
}
