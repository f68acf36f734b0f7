/* Walking over spans in a paint's own space. */
#ifndef RUSH_KERNELS_RASTER_MAPPING_H
#define RUSH_KERNELS_RASTER_MAPPING_H

#include "kernels/raster/span.h"
#include "simd/vector.h"

typedef struct {
    F32 u, v;
    float row_v; /* in the mapping's own column */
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
    return (Points){columns * mapping->ux + u, columns * mapping->vx + v, v};
}

typedef U32 Shader(const void *paint, Points at);

/* Fills each span's source, to a whole number of vectors. The spans are one row high. */
INLINE void shade_spans(Shader shade, const void *paint, Mapping mapping, const Span *spans,
                        int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        const Span span = spans[i];
        F32 columns = columns_from(&mapping, span.x);
        for (int32_t x = 0; x < span.width; x += LANES32, columns += (float)LANES32)
            store_u32(span.source + 4 * x, shade(paint, map_pixels(&mapping, columns, span.y)));
    }
}

#endif
