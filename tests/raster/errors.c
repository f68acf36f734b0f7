/* Bad arguments, and running out of memory. */
#include "cases.h"
#include "sheet.h"

#include <rushlight/limits.h>
#include <stdlib.h>

static const rush_rect SQUARE = {0, 0, 8, 8};

START_TEST(bad_state_is_refused_and_changes_nothing)
{
    const Sheet sheet = new_sheet(8, 8, RUSH_FORMAT_RGBA8);
    rush_canvas *canvas = sheet.canvas;
    rush_buffer cramped = sheet.buffer;
    cramped.stride = 31;
    rush_pattern outside = rush_default_pattern(sheet.buffer);
    outside.source.x = 1;
    const rush_stop late = {1.5, {0}};
    const rush_code bad = RUSH_ERROR_ARGUMENT;
    ASSERT_FAILS(rush_canvas_create(NULL, NULL, &canvas), bad, "target");
    ASSERT_FAILS(
        rush_canvas_create(&sheet.buffer, &(rush_canvas_config){.isa = RUSH_ISA_COUNT}, &canvas),
        bad, "isa");
    ASSERT_FAILS(rush_canvas_set_target(canvas, &cramped), bad, "stride");
    ASSERT_FAILS(rush_canvas_set_operation(canvas, RUSH_OP_COUNT), bad, "operation");
    ASSERT_FAILS(rush_canvas_set_alpha(canvas, NAN), bad, "alpha must be finite");
    ASSERT_FAILS(rush_canvas_set_transform(canvas, &(rush_transform){.f = INFINITY}), bad,
                 "transform");
    ASSERT_FAILS(rush_canvas_set_clip(canvas, &(rush_pixel_rect){0, 0, -1, 1}), bad, "clip");
    ASSERT_FAILS(rush_canvas_set_gradient(canvas, &(rush_gradient){.to.radius = -1}), bad,
                 "to.radius");
    ASSERT_FAILS(rush_canvas_set_gradient(canvas, &(rush_gradient){.stop_count = 1}), bad, "stops");
    ASSERT_FAILS(
        rush_canvas_set_gradient(canvas, &(rush_gradient){.stops = &late, .stop_count = 1}), bad,
        "offset");
    ASSERT_FAILS(rush_canvas_set_gradient(
                     canvas, &(rush_gradient){.stops = &late, .stop_count = RUSH_MAX_STOPS + 1}),
                 RUSH_ERROR_LIMIT, "stop_count");
    ASSERT_FAILS(rush_canvas_set_pattern(canvas, &outside), bad, "source.width");

    ASSERT_OK(rush_fill_rect(canvas, SQUARE));
    FOR_EACH_PIXEL (x, y, sheet) ck_assert_mem_eq(pixel_at(&sheet.buffer, x, y), "\0\0\0\xff", 4);
    release_sheet(&sheet);
}
END_TEST

START_TEST(bad_drawing_is_refused)
{
    const Sheet sheet = new_sheet(8, 8, RUSH_FORMAT_RGBA8);
    rush_canvas *canvas = sheet.canvas;
    const rush_buffer no_pixels = {NULL, 4, 4, 16, RUSH_FORMAT_RGBA8};
    const Vec2 point = {1, 1};
    const rush_code bad = RUSH_ERROR_ARGUMENT;
    ASSERT_FAILS(rush_fill_rect(NULL, SQUARE), bad, "canvas");
    ASSERT_FAILS(rush_fill_ellipse(canvas, point, (Vec2){-1, 1}), bad, "radii");
    ASSERT_FAILS(rush_fill_polygon(canvas, NULL, 1, RUSH_FILL_NONZERO), bad, "contours");
    ASSERT_FAILS(rush_fill_polygon(canvas, NULL, -1, RUSH_FILL_NONZERO), bad, "contour_count");
    ASSERT_FAILS(rush_fill_polygon(canvas, NULL, 0, (rush_fill_rule)2), bad, "rule");
    ASSERT_FAILS(rush_fill_polygon(canvas, &(rush_contour){NULL, 3}, 1, RUSH_FILL_NONZERO), bad,
                 "null points");
    ASSERT_FAILS(rush_fill_polygon(canvas, &(rush_contour){&point, RUSH_MAX_POINTS + 1}, 1,
                                   RUSH_FILL_NONZERO),
                 RUSH_ERROR_LIMIT, "points");
    ASSERT_FAILS(rush_draw_image(canvas, &no_pixels, NULL, SQUARE, RUSH_FILTER_NEAREST), bad,
                 "pixels");
    ASSERT_FAILS(rush_draw_image(canvas, &sheet.buffer, NULL, SQUARE, (rush_filter)2), bad,
                 "filter");
    ASSERT_FAILS(rush_blur_mask(canvas, -1), bad, "sigma");
    ASSERT_FAILS(rush_blur_mask(canvas, 1), bad, "A8");
    ASSERT_FAILS(rush_unpremultiply(&no_pixels), bad, "pixels");
    ck_assert_ptr_null(rush_operation_name(RUSH_OP_COUNT));
    release_sheet(&sheet);
}
END_TEST

typedef struct {
    int allowed, live;
} Budget;

static void *allocate_within(void *user, size_t size)
{
    Budget *budget = user;
    if (budget->allowed == 0) return NULL;
    budget->allowed--;
    budget->live++;
    return malloc(size);
}

static void release_within(void *user, void *block)
{
    ((Budget *)user)->live--;
    free(block);
}

enum { STEP_COUNT = 6 };

static rush_status take_step(rush_canvas *canvas, const rush_buffer *target, int step)
{
    const rush_stop stops[] = {{0, {0, 0, 0, 255}}, {1, {0, 0, 0, 20}}};
    const Vec2 points[] = {{1, 1}, {60, 5}, {20, 38}};
    switch (step) {
    case 0:
        return rush_canvas_set_gradient(canvas,
                                        &(rush_gradient){{{9, 9}, 0}, {{9, 9}, 50}, stops, 2});
    case 1: return rush_fill_ellipse(canvas, (Vec2){30, 20}, (Vec2){25, 15});
    case 2: return rush_fill_polygon(canvas, &(rush_contour){points, 3}, 1, RUSH_FILL_NONZERO);
    case 3: return rush_blur_mask(canvas, 20);
    case 4:
        return rush_draw_image(canvas, target, NULL, (rush_rect){3, 3, 50, 50},
                               RUSH_FILTER_BILINEAR);
    default: return rush_blur_mask(canvas, 9);
    }
}

/* Allocation number _i fails once. */
START_TEST(a_call_without_memory_changes_nothing_and_can_be_repeated)
{
    const Sheet wanted = new_sheet(64, 40, RUSH_FORMAT_A8), got = new_sheet(64, 40, RUSH_FORMAT_A8);
    Budget budget = {_i, 0};
    const rush_canvas_config config = {.allocator = {allocate_within, release_within, &budget}};
    rush_canvas *canvas = NULL;
    if (_i == 0) {
        ASSERT_FAILS(rush_canvas_create(&got.buffer, &config, &canvas), RUSH_ERROR_MEMORY,
                     "memory");
        budget.allowed = -1;
    }
    ASSERT_OK(rush_canvas_create(&got.buffer, &config, &canvas));
    for (int step = 0; step < STEP_COUNT; step++) {
        if (take_step(canvas, &got.buffer, step).code == RUSH_ERROR_MEMORY) {
            ck_assert_mem_eq(got.bytes, wanted.bytes, got.size);
            budget.allowed = -1;
            ASSERT_OK(take_step(canvas, &got.buffer, step));
        }
        ASSERT_OK(take_step(wanted.canvas, &wanted.buffer, step));
        ck_assert_mem_eq(got.bytes, wanted.bytes, got.size);
    }
    ck_assert_int_lt(budget.allowed, 0);

    budget.allowed = 0; /* steady drawing needs none */
    for (int step = 0; step < STEP_COUNT; step++) ASSERT_OK(take_step(canvas, &got.buffer, step));
    rush_canvas_destroy(canvas);
    ck_assert_int_eq(budget.live, 0);
    release_sheet(&wanted);
    release_sheet(&got);
}
END_TEST

TCase *error_cases(void)
{
    TCase *cases = tcase_create("errors");
    tcase_add_test(cases, bad_state_is_refused_and_changes_nothing);
    tcase_add_test(cases, bad_drawing_is_refused);
    tcase_add_loop_test(cases, a_call_without_memory_changes_nothing_and_can_be_repeated, 0, 13);
    return cases;
}
