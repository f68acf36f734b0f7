/* Shadows from a disc. Seen from a sample, each edge hides a slice of the disc, which is a span of
 * its area from 0 to 1. What is hidden is the union of those spans. */
#ifndef RUSH_KERNELS_PENUMBRAS_H
#define RUSH_KERNELS_PENUMBRAS_H

#include "kernels/tile/culling.h"

/* More edges than this are taken in batches, whose unions add up: too dark, but never a leak. */
enum { PENUMBRA_BATCH = 32 };

typedef struct {
    const Wedge *wedge;
    Sides sides;
} Occluder;

/* The share of the disc that is on one side of the line from each point through `corner`.
 * `side` is 1 or -1 if it is known on which side the corner lies when it is behind a
 * point, else 0. */
INLINE F32 share_past(const float corner[2], float side, Points p, float source_radius)
{
    const F32 dx = p.x - corner[0], dy = p.y - corner[1];
    const I32 ahead = dx * p.x + dy * p.y > 0;
    F32 turn = corner[0] * dy - corner[1] * dx;
    if (side != 0) turn = select_f32(ahead, turn, splat_f32(side));
    const F32 apart = sqrt_f32(dx * dx + dy * dy) * source_radius;
    /* A corner that is behind the point is to one side of the whole disc. */
    const F32 span = select_f32(ahead, apart, splat_f32(0)) + 1e-20F;
    const F32 s = clamp_f32(turn / span, -1, 1), s2 = s * s;
    /* (s sqrt(1 - s^2) + asin s) / pi, to 0.002 */
    return 0.5F + s * (0.633F - s2 * (0.0775F + s2 * 0.0555F));
}

INLINE F32 share_through(const Wedge *wedge, HalfPlane face, Points p, float step)
{
    const F32 past = depth_in(wedge, face + 1, p) + PLANE_CLEARANCE[face + 1] * step;
    const F32 near = depth_in(wedge, face + 2, p) + PLANE_CLEARANCE[face + 2] * step;
    return clamp_f32(min_f32(near, max_f32(depth_in(wedge, face, p), past)) * (1 / step) + 0.5F, 0,
                     1);
}

INLINE void insert_in_order(F32 *sorted, int32_t count, F32 value)
{
    for (int32_t i = 0; i < count; i++) {
        const F32 held = sorted[i];
        sorted[i] = min_f32(held, value);
        value = max_f32(held, value);
    }
    sorted[count] = value;
}

INLINE F32 hidden_share(const Occluder *occluders, int32_t count, Points p, float source_radius,
                        float step)
{
    /* Sorting the starts and the ends separately leaves the union as it was. */
    F32 starts[PENUMBRA_BATCH], ends[PENUMBRA_BATCH];
    for (int32_t i = 0; i < count; i++) {
        const Wedge *wedge = occluders[i].wedge;
        const Sides sides = occluders[i].sides;
        const F32 start = has(sides.all, UMBRA_B)
                              ? splat_f32(0)
                              : share_past(wedge->b, wedge->b_trails ? -1 : 0, p, source_radius);
        const F32 end = has(sides.all, UMBRA_A)
                            ? splat_f32(1)
                            : share_past(wedge->a, wedge->a_trails ? 1 : 0, p, source_radius);
        F32 width = max_f32(end - start, splat_f32(0));
        if (!all_through(sides, START_FACE)) width *= share_through(wedge, START_FACE, p, step);
        if (!none_through(sides, END_FACE)) width *= 1 - share_through(wedge, END_FACE, p, step);
        insert_in_order(starts, i, start);
        insert_in_order(ends, i, start + width);
    }
    F32 hidden = {0}, reached = {0};
    for (int32_t i = 0; i < count; reached = ends[i++])
        hidden += ends[i] - max_f32(starts[i], reached);
    return clamp_f32(hidden * 1.0001F, 0, 1);
}

static inline void draw_penumbras(const Occluder *occluders, int32_t count, float source_radius,
                                  const Window *window, Plane *visibility)
{
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const U16 hidden =
                to_fractions(hidden_share(occluders, count, samples_at(window, x, y), source_radius,
                                          window->step),
                             hidden_share(occluders, count, samples_at(window, x + LANES32, y),
                                          source_radius, window->step));
            store_at(visibility, x, y, sub_sat_u16(load_at(visibility, x, y), hidden));
        }
}

static inline void shade_by_penumbras(const Shadows *shadows, const Window *window,
                                      Visibility *visibility)
{
    const Footprint footprint = footprint_of(window);
    const Shade shade = classify(&shadows->penumbras, footprint, UMBRA_A);
    if (shade == HIDDEN) visibility->shade = HIDDEN;
    if (shade != PARTLY_SHADED) return;

    Plane *plane = plane_to_darken(visibility, window);
    Occluder occluders[PENUMBRA_BATCH];
    Candidates candidates = candidates_in(&shadows->penumbras, footprint);
    for (int32_t i = 0; i >= 0;) {
        int32_t count = 0;
        while (count < PENUMBRA_BATCH && (i = next_candidate(&candidates)) >= 0) {
            const Wedge *wedge = (const Wedge *)shadows->penumbras.items + i;
            occluders[count] = (Occluder){wedge, sides_of(wedge, footprint, UMBRA_B + 1)};
            count += touches(occluders[count].sides);
        }
        draw_penumbras(occluders, count, shadows->source_radius, window, plane);
    }
}

#endif
