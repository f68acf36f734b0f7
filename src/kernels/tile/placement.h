/* Where points fall on an image that is laid down at any angle. */
#ifndef RUSH_KERNELS_PLACEMENT_H
#define RUSH_KERNELS_PLACEMENT_H

#include "base/shapes.h"
#include "kernels/tile/fractions.h"

INLINE F32 placed(const float row[3], Points p) { return p.x * row[0] + p.y * row[1] + row[2]; }

/* The length, in samples, over which a placement's u or v goes from 0 to 1. */
INLINE float samples_along(const float row[3], float step)
{
    return 1 / (step * __builtin_sqrtf(row[0] * row[0] + row[1] * row[1]));
}

/* The share of each sample that is between 0 and 1. */
INLINE F32 share_within(F32 at, float samples)
{
    return clamp_f32((samples + 1) / 2 - abs_f32(at - 0.5F) * samples, 0,
                     samples < 1 ? samples : 1);
}

/* Where u, or v, comes within a sample of the ink, anywhere in the vector that starts at each
 * point. */
INLINE I32 nears_ink(const float row[3], float from, float to, Points starts, float step)
{
    const float half_run = row[0] * step * (LANES32 - 1) / 2;
    const float margin =
        __builtin_fabsf(half_run) + (__builtin_fabsf(row[0]) + __builtin_fabsf(row[1])) * step;
    return abs_f32(placed(row, starts) + (half_run - (from + to) / 2)) < (to - from) / 2 + margin;
}

/* The box's rows in which the vector at column x has any ink. */
INLINE Box inked_rows(const Placement *place, Extent ink, const Window *window, int32_t x, Box box)
{
    uint32_t rows = 0;
    for (int32_t y = 0; y < TILE; y += LANES32) {
        const Points starts = {splat_f32(window->x + (float)x * window->step),
                               window->y + to_f32(lane_numbers_i32() + y) * window->row_step};
        rows |= lane_bits(nears_ink(place->u, ink.left, ink.right, starts, window->step) &
                          nears_ink(place->v, ink.top, ink.bottom, starts, window->step))
                << y;
    }
    return box_overlap(box, rows ? (Box){0, __builtin_ctz(rows), TILE, TILE - __builtin_clz(rows)}
                                 : (Box){0});
}

#endif
