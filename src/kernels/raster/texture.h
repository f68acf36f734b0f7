/* Sampling an image under an affine mapping. */
#ifndef RUSH_KERNELS_RASTER_TEXTURE_H
#define RUSH_KERNELS_RASTER_TEXTURE_H

#include "kernels/raster/span.h"
#include "simd/isa.h"

/* What lies past an image's sides. */
typedef enum { BEYOND_CLAMPED, BEYOND_REPEATED, BEYOND_TRANSPARENT } Beyond;

typedef struct {
    Mapping mapping; /* to texels from the image's corner */
    const uint8_t *texels;
    int32_t width, height, stride; /* four bytes a texel, and every offset fits 32 bits */
    Beyond beyond;
    bool bilinear;
} Texture;

typedef struct {
    /* The spans are one row high. Up to a grain past the end of each source is written too. */
    void (*shade)(const Texture *texture, const Span *spans, int32_t count);
} TextureKernels;

KERNEL_FAMILY(TextureKernels, texture_kernels)

#endif
