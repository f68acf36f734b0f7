/* A lamp as each style of shading by normal maps wants it. */
#ifndef RUSH_SHINE_RELIEF_H
#define RUSH_SHINE_RELIEF_H

#include "kernels/tile/bump.h"
#include "shine/shine.h"

/* For a point light only. */
BandLight rush_band_light(const rush_shading *shading, const Lamp *lamp, const Shine *shine);

/* `scale` is in pixels a world unit. */
SmoothLight rush_smooth_light(const rush_shading *shading, const Lamp *lamp, double scale);

#endif
