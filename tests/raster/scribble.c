#include "scribble.h"

#include "base/buffer.h"
#include "base/maths.h"
#include "base/status.h"

/* A throw is a function of its number, so the order in which C evaluates
 * arguments cannot matter. */
typedef struct {
    uint64_t seed;
    const rush_buffer *target, *image;
} Dice;

static uint32_t roll(const Dice *dice, int n)
{
    return (uint32_t)scramble(dice->seed + (uint64_t)n);
}
static int32_t below(const Dice *dice, int n, int32_t limit)
{
    return (int32_t)(roll(dice, n) % (uint32_t)limit);
}
static double between(const Dice *dice, int n, double low, double high)
{
    return mix(low, high, roll(dice, n) / 4294967296.0);
}

static Dice other_dice(const Dice *dice, int n)
{
    return (Dice){scramble(~dice->seed + (uint64_t)n), dice->target, dice->image};
}

/* In or near the buffer, and often on whole pixels, which have paths of their own. */
static rush_vec2 point_near(const Dice *dice, int n, const rush_buffer *buffer)
{
    const Dice own = other_dice(dice, n);
    const rush_vec2 point = {between(&own, 0, -0.3, 1.3) * buffer->width,
                             between(&own, 1, -0.3, 1.3) * buffer->height};
    return below(dice, 99, 2) ? point : (rush_vec2){floor(point.x), floor(point.y)};
}

static rush_rect rect_near(const Dice *dice, int n, const rush_buffer *buffer)
{
    const rush_vec2 a = point_near(dice, n, buffer), b = point_near(dice, n + 1, buffer);
    return (rush_rect){a.x, a.y, b.x - a.x, b.y - a.y};
}

static rush_colour any_colour(const Dice *dice, int n)
{
    const uint32_t bits = roll(dice, n);
    return (rush_colour){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16),
                         bits % 3 ? (uint8_t)(bits >> 24) : 255};
}

static rush_status set_state(rush_canvas *canvas, Dice dice)
{
    const rush_vec2 shift = point_near(&dice, 0, dice.target);
    rush_transform t = {1, 0, 0, 1, floor(shift.x / 4), floor(shift.y / 4)};
    if (below(&dice, 1, 2))
        t = (rush_transform){between(&dice, 2, -2, 2),
                             between(&dice, 3, -1, 1),
                             between(&dice, 4, -1, 1),
                             between(&dice, 5, -2, 2),
                             shift.x,
                             shift.y};
    const rush_rect r = rect_near(&dice, 6, dice.target);
    const rush_pixel_rect clip = {(int32_t)r.x, (int32_t)r.y, (int32_t)fabs(r.width),
                                  (int32_t)fabs(r.height)};
    TRY(rush_canvas_set_transform(canvas, &t));
    TRY(rush_canvas_set_clip(canvas, below(&dice, 8, 3) ? NULL : &clip));
    TRY(rush_canvas_set_alpha(canvas, min(between(&dice, 9, 0, 3), 1)));
    return rush_canvas_set_operation(canvas, (rush_operation)below(&dice, 10, RUSH_OP_COUNT));
}

static rush_status set_gradient(rush_canvas *canvas, Dice dice)
{
    enum { MOST = 9 };
    rush_stop stops[MOST];
    for (int i = 0; i < MOST; i++)
        stops[i] = (rush_stop){below(&dice, 10 + i, 11) / 10.0, any_colour(&dice, 20 + i)};
    const rush_vec2 centre = point_near(&dice, 0, dice.target);
    const rush_circle from = {centre, between(&dice, 1, 0, 30)};
    const rush_circle to = {below(&dice, 2, 2) ? centre : point_near(&dice, 3, dice.target),
                            between(&dice, 4, 0, dice.target->width)};
    return rush_canvas_set_gradient(canvas,
                                    &(rush_gradient){from, to, stops, 1 + below(&dice, 5, MOST)});
}

static const rush_buffer *any_image(const Dice *dice)
{
    return below(dice, 50, 6) ? dice->image : dice->target;
}

static rush_status set_paint(rush_canvas *canvas, Dice dice)
{
    const int32_t kind = below(&dice, 0, 3);
    if (kind == 0) return rush_canvas_set_colour(canvas, any_colour(&dice, 1));
    if (kind == 1) return set_gradient(canvas, other_dice(&dice, 1));
    rush_pattern pattern = rush_default_pattern(*any_image(&dice));
    if (below(&dice, 1, 2)) pattern.destination = rect_near(&dice, 2, dice.target);
    pattern.filter = (rush_filter)below(&dice, 4, 2);
    pattern.repeat = below(&dice, 5, 2);
    return rush_canvas_set_pattern(canvas, &pattern);
}

static rush_status draw_image(rush_canvas *canvas, Dice dice)
{
    const rush_buffer *image = any_image(&dice);
    const rush_rect source = below(&dice, 0, 2) ? rect_near(&dice, 1, image)
                                                : (rush_rect){0, 0, image->width, image->height};
    rush_rect destination = rect_near(&dice, 3, dice.target);
    if (below(&dice, 5, 2))
        destination = (rush_rect){destination.x, destination.y, source.width, source.height};
    return rush_draw_image(canvas, image, &source, destination, (rush_filter)below(&dice, 6, 2));
}

static rush_status draw(rush_canvas *canvas, Dice dice)
{
    rush_vec2 points[12];
    for (int i = 0; i < 12; i++) points[i] = point_near(&dice, 10 + i, dice.target);
    const rush_contour contours[] = {{points, 3 + below(&dice, 1, 5)},
                                     {points + 7, below(&dice, 2, 6)}};
    switch (below(&dice, 0, dice.target->format == RUSH_FORMAT_A8 ? 5 : 4)) {
    case 0: return rush_fill_rect(canvas, rect_near(&dice, 3, dice.target));
    case 1: return rush_fill_polygon(canvas, contours, 2, (rush_fill_rule)below(&dice, 3, 2));
    case 2:
        return rush_fill_ellipse(canvas, points[0],
                                 (rush_vec2){fabs(points[1].x) / 2, fabs(points[1].y) / 2});
    case 3: return draw_image(canvas, other_dice(&dice, 3));
    default: return rush_blur_mask(canvas, between(&dice, 3, 0, 6) * between(&dice, 4, 0, 6));
    }
}

static rush_status fill_with_noise(const rush_buffer *buffer, uint64_t seed)
{
    for (int32_t y = 0; y < buffer->height; y++)
        for (int32_t i = 0; i < buffer->width * format_size(buffer->format); i++)
            pixel_at(buffer, 0, y)[i] = (uint8_t)scramble(seed++);
    return rush_premultiply(buffer);
}

static rush_status draw_all(rush_canvas *canvas, const Dice *dice, int count)
{
    for (int i = 0; i < count; i++) {
        TRY(set_state(canvas, other_dice(dice, 3 * i)));
        TRY(set_paint(canvas, other_dice(dice, 3 * i + 1)));
        TRY(draw(canvas, other_dice(dice, 3 * i + 2)));
    }
    return success();
}

rush_status scribble(const rush_buffer *target, const rush_buffer *image, rush_isa isa,
                     uint64_t seed, int count)
{
    const Dice dice = {scramble(seed + 1), target, image};
    rush_canvas *canvas;
    TRY(fill_with_noise(target, dice.seed));
    TRY(fill_with_noise(image, ~dice.seed));
    TRY(rush_canvas_create(target, &(rush_canvas_config){.isa = isa}, &canvas));
    const rush_status status = draw_all(canvas, &dice, count);
    rush_canvas_destroy(canvas);
    return status;
}

uint64_t hash_of_scribbles(rush_isa isa)
{
    enum { WIDTH = 131, HEIGHT = 37, SIDE = 23, FORMATS = RUSH_FORMAT_A8 + 1 };
    uint8_t pixels[WIDTH * HEIGHT * 4] = {0}, texels[SIDE * SIDE * 4];
    uint64_t hash = 1;
    /* Few calls for each picture, since the unbounded operations wipe out those before them. */
    for (uint32_t seed = 0; seed < 40 * FORMATS * FORMATS; seed++) {
        const rush_buffer target = {pixels, WIDTH, HEIGHT, WIDTH * 4,
                                    (rush_format)(seed % FORMATS)};
        const rush_buffer image = {texels, SIDE, SIDE, SIDE * 4,
                                   (rush_format)(seed / FORMATS % FORMATS)};
        if (scribble(&target, &image, isa, seed, 2).code != RUSH_OK) return 0;
        for (size_t i = 0; i < sizeof pixels; i++) hash = scramble(hash + pixels[i] + 1);
    }
    return hash;
}
