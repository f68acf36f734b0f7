/* The anti-aliased coverage of an ellipse. */
#ifndef RUSH_KERNELS_ELLIPSE_H
#define RUSH_KERNELS_ELLIPSE_H

#include "simd/lanes.h"

/* (u, v) is a pixel's centre in the space where the ellipse is the unit circle; a step of a pixel
 * to the right adds (ux, vx) to it, and a step down adds (uy, vy). */
INLINE F32 ellipse_coverage(F32 u, F32 v, float ux, float vx, float uy, float vy)
{
    /* To first order, the distance to the outline is (1 - radius) / |gradient of radius|. */
    const F32 radius = sqrt_f32(u * u + v * v);
    const F32 gx = u * ux + v * vx, gy = u * uy + v * vy;
    const F32 inside = (1 - radius) * (radius + 1e-10F) / sqrt_f32(gx * gx + gy * gy + 1e-36F);
    return clamp_f32(inside + 0.5F, 0, 1);
}

#endif
