/* Light that reaches a little way into casters, fading with the distance since it first entered. */
#ifndef RUSH_KERNELS_PENETRATION_H
#define RUSH_KERNELS_PENETRATION_H

#include "kernels/tile/wedges.h"

/* How far each point's ray has come since crossing a wedge's face. It is NOT_CROSSED unless the
 * point is in the wedge, or within a pixel before it. */
static const float NOT_CROSSED = -1e30F;

INLINE F32 travelled_since(const Shadows *shadows, const Wedge *wedge, Points p)
{
    const F32 inside = depth_in(wedge, START_FACE, p);
    const I32 crossed = (depth_in(wedge, RAY_A, p) >= 0) & (depth_in(wedge, RAY_B, p) > 0) &
                        (inside > -1) & (depth_in(wedge, END_FACE, p) < 0);
    const Points ray = shadows->parallel ? (Points){splat_f32(shadows->direction[0]),
                                                    splat_f32(shadows->direction[1])}
                                         : p;
    const F32 head_on =
        max_f32(ray.x * wedge->x[START_FACE] + ray.y * wedge->y[START_FACE], splat_f32(1e-6F));
    return select_f32(
        crossed, max_f32(inside, splat_f32(0)) * sqrt_f32(ray.x * ray.x + ray.y * ray.y) / head_on,
        splat_f32(NOT_CROSSED));
}

typedef struct {
    F32 rows[TILE][TILE / LANES32];
} Distances;

typedef enum { SINCE_FIRST, INSIDE } Measure;

/* Since the first face that each ray met, which is endless if light cannot enter there; or the sum
 * of its stretches from entering a caster to leaving it. */
INLINE void measure(const Shadows *shadows, Measure what, const Window *window,
                    Distances *distances)
{
    const ShapeList *list = what == SINCE_FIRST ? &shadows->entries : &shadows->crossings;
    const int32_t top = window->area.top, bottom = window->area.bottom;
    for (int32_t y = top; y < bottom; y++)
        for (int32_t v = 0; v < TILE / LANES32; v++)
            distances->rows[y][v] = splat_f32(what == SINCE_FIRST ? NOT_CROSSED : 0);
    const Footprint footprint = footprint_of(window);
    Candidates candidates = candidates_in(list, footprint);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Wedge *wedge = (const Wedge *)list->items + i;
        if (!touches(sides_of(wedge, footprint, END_NEAR + 1))) continue;
        for (int32_t y = top; y < bottom; y++)
            for (int32_t v = 0; v < TILE / LANES32; v++) {
                const F32 travelled =
                    travelled_since(shadows, wedge, samples_at(window, v * LANES32, y));
                F32 *distance = &distances->rows[y][v];
                if (what == SINCE_FIRST)
                    *distance = max_f32(*distance, travelled + (wedge->soaks ? 0 : 1e29F));
                else
                    *distance += max_f32(travelled, splat_f32(0)) * (float)wedge->sign;
            }
    }
}

/* A ray that has been out in the open since it first entered has no light left. */
INLINE F32 light_left(const Shadows *shadows, F32 since_first, F32 inside)
{
    const I32 unbroken = (since_first >= 0) & (inside > since_first - 1);
    return (F32)(unbroken & (I32)clamp_f32(1 - since_first * (1 / shadows->penetration), 0, 1));
}

static void penetrate(const Shadows *shadows, const Window *window, Visibility *visibility)
{
    Plane outside;
    Visibility bodies = shade_by_wedges(&shadows->bodies, window, &outside);
    if (bodies.shade == UNSHADED) return;
    plane_to_darken(&bodies, window);
    Distances since_first, inside;
    measure(shadows, SINCE_FIRST, window, &since_first);
    measure(shadows, INSIDE, window, &inside);

    Plane *plane = plane_to_darken(visibility, window);
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const F32 *first = &since_first.rows[y][x / LANES32],
                      *within = &inside.rows[y][x / LANES32];
            const U16 soaked = to_fractions(light_left(shadows, first[0], within[0]),
                                            light_left(shadows, first[1], within[1]));
            store_at(plane, x, y,
                     add_sat_u16(load_at(plane, x, y),
                                 exact_product(soaked, complement(load_at(&outside, x, y)))));
        }
}

#endif
