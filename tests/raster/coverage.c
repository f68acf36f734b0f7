/* A pixel's coverage is the area of it that the shape covers. */
#include "cases.h"
#include "sheet.h"

enum { MOST_CORNERS = 512 };

typedef struct {
    Vec2 points[MOST_CORNERS];
    int32_t count;
} Outline;

/* Keeps the side of a line on which dot(point, normal) <= limit. */
static void cut_outline(Outline *outline, Vec2 normal, double limit)
{
    Outline kept;
    kept.count = 0;
    for (int32_t i = 0; i < outline->count; i++) {
        const Vec2 a = outline->points[i], b = outline->points[(i + 1) % outline->count];
        const double past_a = dot(a, normal) - limit, past_b = dot(b, normal) - limit;
        if (past_a <= 0) kept.points[kept.count++] = a;
        if (past_a * past_b < 0)
            kept.points[kept.count++] = along(a, minus(b, a), past_a / (past_a - past_b));
    }
    *outline = kept;
}

static double area_in_pixel(Outline outline, int32_t x, int32_t y)
{
    cut_outline(&outline, (Vec2){0, 1}, y + 1);
    cut_outline(&outline, (Vec2){0, -1}, -y);
    cut_outline(&outline, (Vec2){1, 0}, x + 1);
    cut_outline(&outline, (Vec2){-1, 0}, -x);
    double twice = 0;
    for (int32_t i = 0; i < outline.count; i++)
        twice += cross(outline.points[i], outline.points[(i + 1) % outline.count]);
    return fabs(twice) / 2;
}

static void expect_areas(const Sheet *mask, const Outline *outline, double tolerance)
{
    FOR_EACH_PIXEL (x, y, *mask)
        expect_near(*pixel_at(&mask->buffer, x, y), 255 * area_in_pixel(*outline, x, y), tolerance,
                    x, y);
}

static Vec2 random_point(Random *random, double width, double height)
{
    const double x = random_between(random, 0, width);
    return (Vec2){x, random_between(random, 0, height)};
}

/* Star-shaped, so concave but never crossing itself; some reach far past the target. */
START_TEST(polygons_are_exact)
{
    Random random = {(uint64_t)_i};
    const Sheet mask = new_sheet(_i % 4 ? 70 : 700, _i % 4 ? 40 : 18, RUSH_FORMAT_A8);
    const Vec2 centre = random_point(&random, mask.buffer.width, mask.buffer.height);
    Outline star = {.count = random_int(&random, 4, 12)};
    for (int32_t i = 0; i < star.count; i++) {
        const double angle = (i + random_between(&random, 0, 0.9)) * 2 * PI / star.count;
        const double reach = random_between(&random, 0.1, _i % 3 ? 25 : 400);
        star.points[i] = along(centre, rush_direction(_i % 2 ? angle : -angle), reach);
    }
    ASSERT_OK(rush_fill_polygon(mask.canvas, &(rush_contour){star.points, star.count}, 1,
                                (rush_fill_rule)(_i / 2 % 2)));
    expect_areas(&mask, &star, 0.6);
    release_sheet(&mask);
}
END_TEST

START_TEST(rectangles_are_exact)
{
    Random random = {(uint64_t)_i};
    const Sheet mask = new_sheet(90, 40, RUSH_FORMAT_A8);
    const Vec2 a = random_point(&random, 100, 45), b = random_point(&random, 100, 45);
    ASSERT_OK(rush_fill_rect(mask.canvas, (rush_rect){a.x, a.y, b.x - a.x, b.y - a.y}));
    expect_areas(&mask, &(Outline){{a, {b.x, a.y}, b, {a.x, b.y}}, 4}, 0.6);
    release_sheet(&mask);
}
END_TEST

/* From specks and needles to ellipses larger than the target, turned any way. */
START_TEST(ellipses_are_close)
{
    Random random = {(uint64_t)_i};
    const Sheet mask = new_sheet(75, 30, RUSH_FORMAT_A8);
    const Vec2 centre = random_point(&random, 75, 30), turn = rush_direction(_i % 2 * _i);
    const Vec2 radii = times(random_point(&random, 1, 1), _i % 3 == 0 ? 4 : _i % 3 == 1 ? 15 : 45);
    Outline outline = {.count = 400};
    for (int32_t i = 0; i < outline.count; i++) {
        const Vec2 on_circle = rush_direction(2 * PI * i / outline.count);
        outline.points[i] =
            plus(centre, turned((Vec2){on_circle.x * radii.x, on_circle.y * radii.y}, turn));
    }
    ASSERT_OK(rush_canvas_set_transform(
        mask.canvas, &(rush_transform){turn.x, turn.y, -turn.y, turn.x, centre.x, centre.y}));
    ASSERT_OK(rush_fill_ellipse(mask.canvas, (Vec2){0, 0}, radii));
    /* A ramp one pixel wide is up to 0.043 from the area under a diagonal edge; bends
     * add to that. */
    expect_areas(&mask, &outline, 0.07 * 255);
    release_sheet(&mask);
}
END_TEST

START_TEST(fill_rules_differ_where_contours_overlap)
{
    const Vec2 outer[] = {{1, 1}, {9, 1}, {9, 9}, {1, 9}},
               inner[] = {{3.5, 3}, {7, 3}, {7, 7}, {3.5, 7}};
    const Sheet mask = new_sheet(10, 10, RUSH_FORMAT_A8);
    const bool even_odd = _i == RUSH_FILL_EVEN_ODD;
    ASSERT_OK(rush_fill_polygon(mask.canvas, (rush_contour[]){{outer, 4}, {inner, 4}}, 2,
                                (rush_fill_rule)_i));
    ck_assert_int_eq(*pixel_at(&mask.buffer, 2, 5), 255);
    ck_assert_int_eq(*pixel_at(&mask.buffer, 3, 5), even_odd ? 128 : 255);
    ck_assert_int_eq(*pixel_at(&mask.buffer, 5, 5), even_odd ? 0 : 255);
    release_sheet(&mask);
}
END_TEST

START_TEST(contours_that_share_an_edge_leave_no_seam)
{
    const Vec2 upper[] = {{0, 0}, {90, 0}, {90, 31.7}, {0, 2.2}},
               lower[] = {{0, 2.2}, {90, 31.7}, {90, 40}, {0, 40}};
    const Sheet mask = new_sheet(90, 40, RUSH_FORMAT_A8);
    ASSERT_OK(rush_fill_polygon(mask.canvas, (rush_contour[]){{upper, 4}, {lower, 4}}, 2,
                                RUSH_FILL_NONZERO));
    FOR_EACH_PIXEL (x, y, mask) expect_near(*pixel_at(&mask.buffer, x, y), 255, 0, x, y);
    release_sheet(&mask);
}
END_TEST

TCase *coverage_cases(void)
{
    TCase *cases = tcase_create("coverage");
    tcase_add_loop_test(cases, polygons_are_exact, 0, 48);
    tcase_add_loop_test(cases, rectangles_are_exact, 0, 16);
    tcase_add_loop_test(cases, ellipses_are_close, 0, 48);
    tcase_add_loop_test(cases, fill_rules_differ_where_contours_overlap, 0, 2);
    tcase_add_test(cases, contours_that_share_an_edge_leave_no_seam);
    return cases;
}
