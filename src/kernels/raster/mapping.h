/* Walking over spans in a paint's own space. */
#ifndef RUSH_KERNELS_RASTER_MAPPING_H
#define RUSH_KERNELS_RASTER_MAPPING_H

#include "kernels/raster/span.h"
#include "simd/vector.h"

typedef struct {
    F32 u, v;
} Points;

/* The pixels' offsets from the mapping's own. They are whole numbers, so sums of them are exact. */
INLINE F32 columns_from(const Mapping *mapping, int32_t x)
{
    return to_f32(lane_numbers_i32() + (x - mapping->x));
}

INLINE Points map_pixels(const Mapping *mapping, F32 columns, int32_t y)
{
    const float row = (float)(y - mapping->y);
    const float u = mapping->u + row * mapping->uy, v = mapping->v + row * mapping->vy;
    return (Points){columns * mapping->ux + u, columns * mapping->vx + v};
}

#endif
