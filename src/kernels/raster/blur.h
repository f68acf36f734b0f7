/* The rows of a separable blur, in 128ths of a byte. */
#ifndef RUSH_KERNELS_RASTER_BLUR_H
#define RUSH_KERNELS_RASTER_BLUR_H

#include "simd/isa.h"

/* Beyond this, rounding each tap could move a flat colour by a step. */
enum { MAX_BLUR_RADIUS = 56 };

enum { BLUR_STRIP = 64 };

typedef struct {
    int32_t radius;
    /* In 65536ths, for a pair of taps at each distance. The centre counts as a pair too. */
    uint16_t weights[MAX_BLUR_RADIUS + 1];
} BlurWeights;

/* Rows of words have room for whole strips; rows of bytes need none to spare. */
typedef struct {
    void (*widen)(const uint8_t *bytes, uint16_t *words, int32_t count);
    /* Mixes the rows from middle[-radius] to middle[radius]. */
    void (*convolve)(const BlurWeights *blur, const uint16_t *const *middle, uint16_t *mixed,
                     int32_t count);
    void (*narrow)(const uint16_t *words, uint8_t *bytes, int32_t count);
    void (*accumulate)(const uint8_t *bytes, uint32_t *sums, int32_t count);
} BlurKernels;

KERNEL_FAMILY(BlurKernels, blur_kernels)

#endif
