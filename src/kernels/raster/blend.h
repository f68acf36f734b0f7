/* The canvas operations, over lists of spans. */
#ifndef RUSH_KERNELS_RASTER_BLEND_H
#define RUSH_KERNELS_RASTER_BLEND_H

#include "kernels/raster/span.h"
#include "simd/isa.h"

#include <rushlight/raster.h>

/* The source has the target's format: four bytes with alpha last, or alpha alone. */
typedef struct {
    uint8_t *target; /* pixel (0, 0) */
    ptrdiff_t target_stride, source_stride;
    rush_operation operation;
    bool is_mask;
    uint32_t colour; /* premultiplied */
} Blend;

typedef struct {
    void (*colour)(const Blend *blend, const Span *spans, int32_t count);
    void (*sources)(const Blend *blend, const Span *spans, int32_t count);
    /* Multiplies whole grains of pixels by alpha / 255, in place. */
    void (*fade)(uint32_t *pixels, int32_t count, uint8_t alpha);
} BlendKernels;

KERNEL_FAMILY(BlendKernels, blend_kernels)

#endif
