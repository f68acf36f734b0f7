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

#endif
