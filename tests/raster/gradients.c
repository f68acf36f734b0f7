/* Gradients, against the HTML standard's definition in doubles. */
#include "cases.h"
#include "sheet.h"

/* The greatest t whose circle passes through the point with a positive radius, or NaN. */
static double position_at(const rush_gradient *gradient, Vec2 point)
{
    const Vec2 step = minus(gradient->to.centre, gradient->from.centre),
               p = minus(point, gradient->from.centre);
    const double r = gradient->from.radius, growth = gradient->to.radius - r;
    const double a = dot(step, step) - growth * growth, b = dot(p, step) + r * growth;
    const double root = sqrt(b * b - a * (dot(p, p) - r * r)) / fabs(a);
    for (int sign = 1; sign >= -1; sign -= 2)
        if (r + (b / a + sign * root) * growth >= 0) return b / a + sign * root;
    return NAN;
}

/* Premultiplied. The stops are in order. */
static double channel_at(const rush_gradient *gradient, double t, int channel)
{
    if (isnan(t)) return 0;
    const rush_stop *from = gradient->stops, *last = from + gradient->stop_count - 1;
    while (from < last && from[1].offset <= t) from++;
    const rush_stop *to = from < last && from->offset <= t ? from + 1 : from;
    const double share = to == from ? 0 : (t - from->offset) / (to->offset - from->offset);
    uint8_t a[4], b[4];
    memcpy(a, &from->colour, 4);
    memcpy(b, &to->colour, 4);
    return mix(a[3], b[3], share) * (channel == 3 ? 1 : mix(a[channel], b[channel], share) / 255);
}

static rush_circle random_circle(Random *random)
{
    const double x = random_between(random, 0, 100), y = random_between(random, 0, 40);
    return (rush_circle){{x, y}, random_between(random, 0, 70)};
}

START_TEST(gradients_follow_their_circles_and_stops)
{
    enum { MOST = 20 };
    Random random = {(uint64_t)_i};
    rush_stop stops[MOST];
    rush_gradient gradient = {.stops = stops, .stop_count = 1 + _i % MOST};
    gradient.from = random_circle(&random);
    gradient.to = random_circle(&random);
    if (_i % 3 == 0) gradient.to.centre = gradient.from.centre;
    for (int32_t i = 0; i < gradient.stop_count; i++) {
        stops[i].offset = (i + random_between(&random, 0, 0.5)) / gradient.stop_count;
        if (i % 5 == 4) stops[i].offset = stops[i - 1].offset;
        random_fill(&random, &stops[i].colour, 4);
    }
    const Sheet sheet = new_sheet(100, 40, RUSH_FORMAT_RGBA8);
    const Vec2 turn = rush_direction(_i % 2 * 0.3);
    ASSERT_OK(rush_canvas_set_transform(sheet.canvas,
                                        &(rush_transform){turn.x, turn.y, -turn.y, turn.x, 0, 0}));
    ASSERT_OK(rush_canvas_set_gradient(sheet.canvas, &gradient));
    ASSERT_OK(rush_fill_rect(sheet.canvas, (rush_rect){-200, -200, 400, 400}));

    const double slack = 1e-4; /* positions are kept to 15 bits */
    FOR_EACH_PIXEL (x, y, sheet) {
        const double t =
            position_at(&gradient, turned((Vec2){x + 0.5, y + 0.5}, (Vec2){turn.x, -turn.y}));
        for (int i = 0; i < 4; i++) {
            const double a = channel_at(&gradient, t - slack, i),
                         b = channel_at(&gradient, t + slack, i);
            expect_near(pixel_at(&sheet.buffer, x, y)[i], (a + b) / 2, 0.75 + fabs(a - b) / 2, x,
                        y);
        }
    }
    release_sheet(&sheet);
}
END_TEST

START_TEST(stops_are_sorted_and_copied)
{
    const rush_colour red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};
    rush_stop stops[] = {{1, green}, {0.5, red}, {0.5, blue}, {0, red}, {0.5, green}};
    const rush_gradient gradient = {{{0, 0.5}, 0}, {{0, 0.5}, 100}, stops, 5};
    const Sheet sheet = new_sheet(100, 1, RUSH_FORMAT_RGBA8);
    for (int round = 0; round < 2; round++) {
        const rush_colour outer = stops[0].colour;
        ASSERT_OK(rush_canvas_set_gradient(sheet.canvas, &gradient));
        stops[0].colour = stops[4].colour = blue;
        ASSERT_OK(rush_fill_rect(sheet.canvas, (rush_rect){0, 0, 100, 1}));
        for (int32_t x = 0; x < 100; x++)
            ck_assert_mem_eq(pixel_at(&sheet.buffer, x, 0), x < 50 ? &red : &outer, 4);
    }
    release_sheet(&sheet);
}
END_TEST

TCase *gradient_cases(void)
{
    TCase *cases = tcase_create("gradients");
    tcase_add_loop_test(cases, gradients_follow_their_circles_and_stops, 0, 60);
    tcase_add_test(cases, stops_are_sorted_and_copied);
    return cases;
}
