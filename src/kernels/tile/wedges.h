/* The anti-aliased coverage of wedges, in integers so that neighbours add up to exactly 1. */
#ifndef RUSH_KERNELS_WEDGES_H
#define RUSH_KERNELS_WEDGES_H

#include "kernels/tile/culling.h"

enum { COVERED = 512 };

/* A half-plane's coverage of a row of samples, before clamping, and what the next row adds. */
typedef struct {
    I16 value, step;
} PlaneRamp;

INLINE PlaneRamp ramp_of(const Wedge *wedge, HalfPlane plane, const Window *window, int32_t x)
{
    /* Beyond this at the middle row, no row is partly covered; within it, nothing overflows. */
    const float far = COVERED * (TILE / 2.0F + 2), unit = COVERED / window->step;
    const float clearance = PLANE_CLEARANCE[plane] * COVERED;
    const F32 first = depth_in(wedge, plane, samples_at(window, x, TILE / 2)) * unit + clearance;
    const F32 second =
        depth_in(wedge, plane, samples_at(window, x + LANES32, TILE / 2)) * unit + clearance;
    const I16 middle = narrow_i32(truncate_f32(clamp_f32(first, -far, far)),
                                  truncate_f32(clamp_f32(second, -far, far)));

    const float rise = wedge->y[plane] * window->row_step * unit;
    const int16_t step = (int16_t)(rise + __builtin_copysignf(0.5F, rise));
    return (PlaneRamp){middle + (int16_t)(COVERED / 2 + step * (window->area.top - TILE / 2)),
                       splat_i16(step)};
}

INLINE I16 advance(PlaneRamp *ramp)
{
    const I16 value = ramp->value;
    ramp->value += ramp->step;
    return value;
}

INLINE U16 to_coverage(I16 ramp) { return (U16)clamp_i16(ramp, 0, COVERED); }

typedef struct {
    PlaneRamp face, past, near;
} Gate;

INLINE Gate gate_of(const Wedge *wedge, HalfPlane face, const Window *window, int32_t x)
{
    return (Gate){ramp_of(wedge, face, window, x), ramp_of(wedge, face + 1, window, x),
                  ramp_of(wedge, face + 2, window, x)};
}

INLINE U16 advance_gate(Gate *gate)
{
    return to_coverage(
        min_i16(advance(&gate->near), max_i16(advance(&gate->face), advance(&gate->past))));
}

/* From the first ray of `wedge` to the second of `last`. Callers pass constants for `starts` and
 * `ends`, so that the gates left out cost nothing. */
INLINE void add_coverage(const Wedge *wedge, const Wedge *last, const Window *window, bool starts,
                         bool ends, Plane *sum)
{
    const bool subtracts = ends && wedge->sign < 0;
    const int32_t top = window->area.top, bottom = window->area.bottom;
    FOR_EACH_VECTOR (x) {
        PlaneRamp a = ramp_of(wedge, RAY_A, window, x), b = ramp_of(last, RAY_B, window, x);
        Gate start = gate_of(wedge, START_FACE, window, x),
             end = gate_of(wedge, END_FACE, window, x);
        for (int32_t y = top; y < bottom; y++) {
            U16 coverage = sub_sat_u16(to_coverage(advance(&a)) + to_coverage(advance(&b)),
                                       splat_u16(COVERED));
            if (starts) {
                const U16 through = advance_gate(&start);
                coverage =
                    mul_high_u16(coverage << 4,
                                 (ends ? sub_sat_u16(through, advance_gate(&end)) : through) << 3);
            }
            store_at(
                sum, x, y,
                (U16)add_sat_i16((I16)load_at(sum, x, y), (I16)(subtracts ? -coverage : coverage)));
        }
    }
}

/* Joined wedges whose gates the whole window has passed are drawn as one, up to a right angle. */
INLINE bool extends_run(const Wedge *first, const Wedge *last, const Wedge *next)
{
    return last && next == last + 1 && next->joins_previous &&
           first->x[RAY_A] * next->x[RAY_B] + first->y[RAY_A] * next->y[RAY_B] <= 0;
}

static void draw_wedges(const ShapeList *list, const Window *window, Plane *restrict visibility)
{
    const Footprint footprint = footprint_of(window);
    const int32_t top = window->area.top, bottom = window->area.bottom;
    fill_rows(visibility, top, bottom, 0);
    const Wedge *first = NULL, *last = NULL;
    Candidates candidates = candidates_in(list, footprint);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Wedge *wedge = (const Wedge *)list->items + i;
        const Sides sides = sides_of(wedge, footprint, END_NEAR + 1);
        if (!touches(sides)) continue;
        if (wedge->sign < 0 || !none_through(sides, END_FACE)) {
            add_coverage(wedge, wedge, window, true, true, visibility);
        } else if (!within_gates(sides)) {
            add_coverage(wedge, wedge, window, true, false, visibility);
        } else {
            if (!extends_run(first, last, wedge)) {
                if (last) add_coverage(first, last, window, false, false, visibility);
                first = wedge;
            }
            last = wedge;
        }
    }
    if (last) add_coverage(first, last, window, false, false, visibility);
    for (int32_t y = top; y < bottom; y++)
        FOR_EACH_VECTOR (x) {
            const U16 clear = COVERED - to_coverage((I16)load_at(visibility, x, y));
            store_at(visibility, x, y, (clear << 7) - (clear >> 9));
        }
}

/* Overwrites whatever `plane` held. */
INLINE Visibility shade_by_wedges(const ShapeList *list, const Window *window, Plane *plane)
{
    const Shade shade = classify(list, footprint_of(window), RAY_A);
    if (shade == PARTLY_SHADED) draw_wedges(list, window, plane);
    return (Visibility){plane, shade};
}

#endif
