/* Huge, tiny, empty and non-finite geometry. */
#include "cases.h"
#include "sheet.h"

#include <float.h>
#include <rushlight/limits.h>

static const double NUMBERS[] = {0,      -0.0,   1,     -1,    0.5,     17.3,         40,
                                 5e-324, 1e-300, 1e-20, 1e-6,  16384,   2147483648.0, 1e10,
                                 1e19,   1e38,   1e155, 1e300, DBL_MAX, INFINITY,     NAN};

static void pick_numbers(Random *random, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        const double number = NUMBERS[random_bits(random) % (sizeof NUMBERS / sizeof *NUMBERS)];
        const uint32_t choice = random_bits(random) % 4;
        numbers[i] = choice == 0 ? number : choice == 1 ? -number : random_between(random, -10, 50);
    }
}

/* The setters may refuse their numbers, which leaves the last state. */
static void draw_wildly(rush_canvas *canvas, const rush_buffer *image, Random *random)
{
    double n[24];
    pick_numbers(random, n, 24);
    const uint32_t bits = random_bits(random);
    const rush_stop stops[] = {{0, {255, 0, 0, 255}}, {1, {0, 99, 255, 99}}};
    const rush_rect rect = {n[12], n[13], n[14], n[15]}, source = {n[16], n[17], n[18], n[19]};
    const Vec2 points[] = {{n[12], n[13]}, {n[14], n[15]}, {n[16], n[17]}, {n[18], n[19]}};
    const rush_filter filter = (rush_filter)(bits >> 8 & 1);
    rush_canvas_set_transform(canvas,
                              bits & 1 ? NULL
                                       : &(rush_transform){n[0], bits & 2 ? n[1] : 0,
                                                           bits & 2 ? n[2] : 0, n[3], n[4], n[5]});
    rush_canvas_set_gradient(
        canvas, &(rush_gradient){{{n[6], n[7]}, fabs(n[8])},
                                 {{n[bits & 4 ? 6 : 9], n[bits & 4 ? 7 : 10]}, fabs(n[11])},
                                 stops,
                                 2});
    if (bits & 8)
        ASSERT_OK(
            rush_canvas_set_pattern(canvas, &(rush_pattern){*image,
                                                            {0, 0, image->width, image->height},
                                                            {n[20], n[21], n[22], n[23]},
                                                            filter,
                                                            bits & 16}));
    ASSERT_OK(rush_canvas_set_operation(canvas, (rush_operation)((bits >> 16) % RUSH_OP_COUNT)));
    switch (bits >> 9 & 3) {
    case 0: ASSERT_OK(rush_fill_rect(canvas, rect)); break;
    case 1:
        ASSERT_OK(rush_fill_polygon(canvas, &(rush_contour){points, 4}, 1, RUSH_FILL_NONZERO));
        break;
    case 2:
        ASSERT_OK(rush_fill_ellipse(canvas, points[0], (Vec2){fabs(n[14]), fabs(n[15])}));
        break;
    default: ASSERT_OK(rush_draw_image(canvas, image, bits & 32 ? &source : NULL, rect, filter));
    }
}

START_TEST(wild_numbers_stay_in_bounds_and_draw_alike_everywhere)
{
    const Sheet image = new_odd_sheet(9, 7, RUSH_FORMAT_RGBA8, 0, (GuardSide)(_i % 2));
    Sheet sheets[2] = {new_sheet(45, 20, RUSH_FORMAT_RGBA8), new_sheet(45, 20, RUSH_FORMAT_RGBA8)};
    rush_canvas_destroy(sheets[1].canvas);
    ASSERT_OK(rush_canvas_create(&sheets[1].buffer, &(rush_canvas_config){.isa = RUSH_ISA_GENERIC},
                                 &sheets[1].canvas));
    fill_sheet(&image, &(Random){1});
    for (uint64_t trial = 0; trial < 5000; trial++) {
        for (int i = 0; i < 2; i++) {
            memset(sheets[i].bytes, 100, sheets[i].size);
            draw_wildly(sheets[i].canvas, &image.buffer, &(Random){trial * 16 + (uint64_t)_i});
        }
        ck_assert_msg(memcmp(sheets[0].bytes, sheets[1].bytes, sheets[0].size) == 0,
                      "trial %d differs", (int)trial);
    }
    release_sheet(&image);
    release_sheet(&sheets[0]);
    release_sheet(&sheets[1]);
}
END_TEST

/* The mask's first `rows` are full and the rest empty. Clears it. */
static void expect_full_rows(const Sheet *mask, int32_t rows)
{
    FOR_EACH_PIXEL (x, y, *mask)
        expect_near(*pixel_at(&mask->buffer, x, y), y < rows ? 255 : 0, 0, x, y);
    memset(mask->bytes, 0, mask->size);
}

START_TEST(huge_shapes_cover_what_they_should)
{
    const double far = (double[]){1e6, 1e12, 1e40, 1e300}[_i];
    const Sheet mask = new_sheet(40, 30, RUSH_FORMAT_A8);
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){-far, 12, 2 * far, -far}));
    expect_full_rows(&mask, 12);
    const Vec2 triangle[] = {{-far, 7}, {far, 7}, {0, -far}};
    ASSERT_OK(rush_fill_polygon(mask.canvas, &(rush_contour){triangle, 3}, 1, RUSH_FILL_NONZERO));
    expect_full_rows(&mask, 7);
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){3, 4}, (Vec2){far, far}));
    expect_full_rows(&mask, 30);
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){20, 0}, (Vec2){far, 9}));
    expect_full_rows(&mask, 9);
    if (far < 1e13) {
        ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){20, 5 - far}, (Vec2){far, far}));
        expect_full_rows(&mask, 5);
    }
    release_sheet(&mask);
}
END_TEST

START_TEST(empty_geometry_does_nothing_even_when_unbounded)
{
    const Sheet mask = new_sheet(20, 20, RUSH_FORMAT_A8);
    memset(mask.bytes, 255, mask.size);
    ASSERT_OK(rush_canvas_set_operation(mask.canvas, RUSH_OP_COPY));
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){2, 2, 0, 5}));
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){2, 2, INFINITY, 5}));
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){NAN, 2}, (Vec2){5, 5}));
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){2, 2}, (Vec2){5, 0}));
    ASSERT_OK(rush_fill_polygon(mask.canvas, NULL, 0, RUSH_FILL_NONZERO));
    ASSERT_OK(rush_draw_image(mask.canvas, &(rush_buffer){0}, NULL, (rush_rect){0, 0, 5, 5},
                              RUSH_FILTER_NEAREST));
    ASSERT_OK(rush_canvas_set_transform(mask.canvas, &(rush_transform){1, 2, 2, 4, 0, 0}));
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){2, 2, 5, 5}));
    expect_full_rows(&mask, 20);

    /* But a shape that misses the target still clears it. */
    memset(mask.bytes, 255, mask.size);
    ASSERT_OK(rush_canvas_set_transform(mask.canvas, NULL));
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){-50, 2}, (Vec2){5, 5}));
    expect_full_rows(&mask, 0);

    ASSERT_OK(rush_canvas_set_target(mask.canvas, &(rush_buffer){.format = RUSH_FORMAT_A8}));
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){0, 0, 5, 5}));
    ASSERT_OK(rush_blur_mask(mask.canvas, 3));
    release_sheet(&mask);
}
END_TEST

START_TEST(points_that_are_not_finite_are_left_out)
{
    const Sheet mask = new_sheet(20, 20, RUSH_FORMAT_A8);
    const Vec2 points[] = {{NAN, 0}, {0, 0}, {20, 0}, {5, INFINITY}, {20, 6}, {0, 6}, {NAN, NAN}};
    ASSERT_OK(rush_fill_polygon(mask.canvas, &(rush_contour){points, 7}, 1, RUSH_FILL_NONZERO));
    expect_full_rows(&mask, 6);
    release_sheet(&mask);
}
END_TEST

START_TEST(the_most_points_and_the_widest_target_do_not_overflow)
{
    static Vec2 points[RUSH_MAX_POINTS];
    const Vec2 corners[] = {{0, 0}, {RUSH_MAX_SIDE, 0}, {RUSH_MAX_SIDE, 2}, {0, 2}};
    for (int32_t i = 0; i < RUSH_MAX_POINTS; i++) points[i] = corners[i % 4];
    const Sheet mask = new_sheet(RUSH_MAX_SIDE, 3, RUSH_FORMAT_A8);
    const rush_contour wound = {points, RUSH_MAX_POINTS};
    ASSERT_OK(rush_fill_polygon(mask.canvas, &wound, 1, RUSH_FILL_NONZERO));
    expect_full_rows(&mask, 2);
    ASSERT_OK(rush_fill_polygon(mask.canvas, &wound, 1, RUSH_FILL_EVEN_ODD));
    expect_full_rows(&mask, 0);
    release_sheet(&mask);
}
END_TEST

TCase *hostile_cases(void)
{
    TCase *cases = tcase_create("hostile");
    tcase_add_loop_test(cases, wild_numbers_stay_in_bounds_and_draw_alike_everywhere, 0, 4);
    tcase_add_loop_test(cases, huge_shapes_cover_what_they_should, 0, 4);
    tcase_add_test(cases, empty_geometry_does_nothing_even_when_unbounded);
    tcase_add_test(cases, points_that_are_not_finite_are_left_out);
    tcase_add_test(cases, the_most_points_and_the_widest_target_do_not_overflow);
    return cases;
}
