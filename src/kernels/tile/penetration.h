/* Light that reaches a little way into casters, fading with the distance since it first entered. */
#ifndef RUSH_KERNELS_PENETRATION_H
#define RUSH_KERNELS_PENETRATION_H

#include "kernels/tile/wedges.h"

/* How much light is left at each point after entering through a wedge's face; 2 where the point is
 * not behind that face. */
INLINE F32 left_after(const Shadows *shadows, const Wedge *entry, Points p)
{
    const F32 inside = depth_in(entry, START_FACE, p);
    const I32 behind = (min_f32(depth_in(entry, RAY_A, p), depth_in(entry, RAY_B, p)) >= 0) &
                       (inside > -1) & (depth_in(entry, END_FACE, p) < 0);
    const Points ray = shadows->parallel ? (Points){splat_f32(shadows->direction[0]),
                                                    splat_f32(shadows->direction[1])}
                                         : p;
    const F32 head_on =
        max_f32(ray.x * entry->x[START_FACE] + ray.y * entry->y[START_FACE], splat_f32(1e-6F));
    const F32 travelled = inside * sqrt_f32(ray.x * ray.x + ray.y * ray.y) / head_on;
    const F32 left =
        entry->soaks ? clamp_f32(1 - travelled * (1 / shadows->penetration), 0, 1) : splat_f32(0);
    return select_f32(behind, left, splat_f32(2));
}

static void penetrate(const Shadows *shadows, const Window *window, Visibility *visibility)
{
    Plane outside;
    Visibility bodies = shade_by_wedges(&shadows->bodies, window, &outside);
    if (bodies.shade == UNSHADED) return;
    plane_to_darken(&bodies, window);

    const int32_t top = window->area.top, bottom = window->area.bottom;
    F32 left[TILE][TILE / LANES32];
    for (int32_t y = top; y < bottom; y++)
        for (int32_t v = 0; v < TILE / LANES32; v++) left[y][v] = splat_f32(2);
    const Footprint footprint = footprint_of(window);
    Candidates candidates = candidates_in(&shadows->entries, footprint);
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;) {
        const Wedge *entry = (const Wedge *)shadows->entries.items + i;
        if (!touches(sides_of(entry, footprint, END_NEAR + 1))) continue;
        for (int32_t y = top; y < bottom; y++)
            for (int32_t v = 0; v < TILE / LANES32; v++)
                left[y][v] = min_f32(
                    left[y][v], left_after(shadows, entry, samples_at(window, v * LANES32, y)));
    }

    Plane *plane = plane_to_darken(visibility, window);
    for (int32_t y = top; y < bottom; y++)
        FOR_EACH_VECTOR (x) {
            const F32 first = left[y][x / LANES32], second = left[y][x / LANES32 + 1];
            const U16 soaked = to_fractions(select_f32(first > 1, splat_f32(0), first),
                                            select_f32(second > 1, splat_f32(0), second));
            store_at(plane, x, y,
                     add_sat_u16(load_at(plane, x, y),
                                 exact_product(soaked, complement(load_at(&outside, x, y)))));
        }
}

#endif
