#include "base/status.h"
#include "raster/paint.h"

#include <rushlight/limits.h>

static rush_status check_gradient(const rush_gradient *gradient)
{
    rush_status status = success();
    rush_check_point(&status, "from.centre", gradient->from.centre);
    rush_check_length(&status, "from.radius", gradient->from.radius);
    rush_check_point(&status, "to.centre", gradient->to.centre);
    rush_check_length(&status, "to.radius", gradient->to.radius);
    rush_check_count(&status, "stop_count", gradient->stop_count, 0, RUSH_MAX_STOPS);
    return status;
}

/* A point through which the colour runs, in a ramp's units. */
typedef struct {
    int32_t position;
    int16_t channels[4];
} Knot;

/* Its position is even, which leaves the next one for the far side of a step. */
static Knot knot_of(const Keyed *sorted)
{
    const rush_stop *stop = sorted->item;
    const rush_colour c = stop->colour;
    const int32_t pairs = (int32_t)(stop->offset * (LAST_POSITION - FIRST_POSITION) / 2 + 0.5);
    return (Knot){FIRST_POSITION + 2 * pairs,
                  {(int16_t)(c.r * RAMP_UNIT), (int16_t)(c.g * RAMP_UNIT),
                   (int16_t)(c.b * RAMP_UNIT),
                   (int16_t)((c.a * RAMP_OPAQUE + 127) / 255 + RAMP_ALPHA_BIAS)}};
}

/* Each slope is the one that lands exactly on the second knot. */
static Ramp ramp_between(Knot from, Knot to)
{
    const int32_t span = to.position - from.position;
    const int32_t stretch = 1 << (__builtin_clz((uint32_t)span) - 17);
    const double scale = 32768.0 / (span * stretch);
    Ramp ramp = {(uint16_t)from.position, (uint16_t)span, (uint16_t)stretch, {0}, {0}};
    for (int i = 0; i < 4; i++) {
        ramp.from[i] = from.channels[i];
        ramp.slope[i] = (int16_t)floor_to_int((to.channels[i] - from.channels[i]) * scale + 0.5);
    }
    return ramp;
}

/* Flat stretches need no ramp. Gives the number made, from 1 to `count`. */
static uint32_t make_ramps(const Keyed *stops, uint32_t count, Ramp *ramps)
{
    uint32_t made = 0;
    Knot last = knot_of(stops);
    for (uint32_t i = 1; i < count; i++) {
        Knot knot = knot_of(stops + i);
        if (knot.position == last.position) {
            while (i + 1 < count && knot_of(stops + i + 1).position == knot.position) i++;
            knot = knot_of(stops + i);
            knot.position++;
        }
        if (memcmp(knot.channels, last.channels, sizeof knot.channels) != 0)
            ramps[made++] = ramp_between(last, knot);
        last = knot;
    }
    if (made > 0) return made;
    Knot same = last;
    same.position++;
    ramps[0] = ramp_between(last, same);
    return 1;
}

static bool has_same_stops(const Gradient *kept, const rush_gradient *gradient)
{
    if (kept->stops.count != (uint32_t)gradient->stop_count) return false;
    for (int32_t i = 0; i < gradient->stop_count; i++) {
        const rush_stop *a = &kept->stops.items[i], *b = &gradient->stops[i];
        if (a->offset != b->offset || memcmp(&a->colour, &b->colour, sizeof a->colour) != 0)
            return false;
    }
    return true;
}

static rush_status set_stops(rush_canvas *canvas, const rush_stop *stops, uint32_t count)
{
    rush_status status = success();
    for (uint32_t i = 0; i < count; i++)
        rush_check_fraction(&status, "stops.offset", stops[i].offset);
    TRY(status);
    Gradient *kept = &canvas->gradient;
    if (!RESERVE_SCRATCH(canvas, sorted_stops, 2 * count) ||
        !RESERVE(&canvas->allocator, kept->stops, count) ||
        !RESERVE(&canvas->allocator, kept->ramps, count))
        return out_of_memory();

    Keyed *sorted = canvas->sorted_stops.items;
    for (uint32_t i = 0; i < count; i++) {
        kept->stops.items[i] = stops[i];
        sorted[i] = (Keyed){key_of_number(stops[i].offset), &stops[i]};
    }
    if (count > 1) rush_sort(sorted, sorted + count, count);
    kept->stops.count = count;
    kept->blue_first = false;
    kept->ramps.count = count > 0 ? make_ramps(sorted, count, kept->ramps.items) : 0;
    return success();
}

static bool is_usual_circle(const rush_circle *circle)
{
    return fabs(circle->centre.x) + fabs(circle->centre.y) + circle->radius <=
               RUSH_MAX_COORDINATE &&
           circle->radius >= 0;
}

rush_status rush_canvas_set_gradient(rush_canvas *canvas, const rush_gradient *gradient)
{
    REQUIRE(canvas);
    REQUIRE(gradient);
    if (gradient->stop_count > 0) REQUIRE(gradient->stops);
    /* A light that moves keeps its stops, and a small one takes less time to draw than to check. */
    Gradient *kept = &canvas->gradient;
    if (!is_usual_circle(&gradient->from) || !is_usual_circle(&gradient->to) ||
        !has_same_stops(kept, gradient)) {
        TRY(check_gradient(gradient));
        TRY(set_stops(canvas, gradient->stops, (uint32_t)gradient->stop_count));
    }
    canvas->paint = PAINT_GRADIENT;
    kept->from = gradient->from;
    kept->to = gradient->to;
    return success();
}

static void swap_words(int16_t channels[4])
{
    const int16_t first = channels[0];
    channels[0] = channels[2];
    channels[2] = first;
}

/* The ramps' channels are kept in the order of the last target. */
static void order_channels(Gradient *gradient, bool blue_first)
{
    if (gradient->blue_first == blue_first) return;
    gradient->blue_first = blue_first;
    FOR_EACH (ramp, gradient->ramps) {
        swap_words(ramp->from);
        swap_words(ramp->slope);
    }
}

void rush_use_gradient(Drawing *drawing, Box bounds)
{
    rush_canvas *canvas = drawing->canvas;
    Gradient *gradient = &canvas->gradient;
    const Vec2 centre = gradient->from.centre, step = minus(gradient->to.centre, centre);
    const double growth = gradient->to.radius - gradient->from.radius;
    const double size = max(max(fabs(step.x), fabs(step.y)), fabs(growth));
    if (gradient->ramps.count == 0 || size == 0) return;

    /* The kernel's space is scaled to the gradient, so that its squares fit floats. */
    const double k = 1 / max(size, 1e-150);
    Transform to_gradient =
        composed(&(Transform){k, 0, 0, k, -centre.x * k, -centre.y * k}, &canvas->inverse);
    if (step.x == 0 && step.y == 0 && to_gradient.b != 0) {
        const Vec2 turn = unit((Vec2){to_gradient.a, to_gradient.b});
        to_gradient = composed(&(Transform){turn.x, -turn.y, turn.y, turn.x, 0, 0}, &to_gradient);
    }
    order_channels(gradient, canvas->target.format == RUSH_FORMAT_BGRA8);
    drawing->kind = SOURCE_RADIAL;
    drawing->radial = (Radial){.mapping = mapping_over(&to_gradient, bounds),
                               .dx = (float)(step.x * k),
                               .dy = (float)(step.y * k),
                               .r = to_float(gradient->from.radius * k),
                               .dr = (float)(growth * k),
                               .a = (float)((dot(step, step) - growth * growth) * k * k),
                               .ramps = gradient->ramps.items,
                               .ramp_count = (int32_t)gradient->ramps.count};
}
