/* Radial gradients: where each pixel is between the circles, and the colour there. */
#ifndef RUSH_KERNELS_RASTER_GRADIENT_H
#define RUSH_KERNELS_RASTER_GRADIENT_H

#include "kernels/raster/span.h"
#include "simd/isa.h"

enum {
    /* Positions along a gradient. A step at either end has room on both sides. */
    FIRST_POSITION = 2,
    LAST_POSITION = 32764,
    /* Red, green and blue are in 32nds of a byte. */
    RAMP_UNIT = 32,
    RAMP_OPAQUE = 8192,
    RAMP_ALPHA_BIAS = 4, /* added to every alpha, which is rounded down to 1024ths */
};

/* A stretch over which the straight colour changes evenly. The colour at a position is the first
 * ramp's `from` plus what each ramp has added so far; unlike a table, that needs no gather. */
typedef struct {
    uint16_t start, length;
    uint16_t stretch; /* length * stretch is from 2^14 to under 2^15 */
    int16_t from[4];
    int16_t slope[4]; /* in 32768ths, for each unit of stretched length */
} Ramp;

/* In the mapping's space, circle t has its centre at t (dx, dy) and the radius r + t dr. For
 * concentric circles dr is 1 or -1, and the mapping's vx is 0. */
typedef struct {
    Mapping mapping;
    float dx, dy, r, dr;
    float a; /* dx^2 + dy^2 - dr^2 */
    const Ramp *ramps;
    int32_t ramp_count; /* at least 1 */

} Radial;

typedef struct {
    /* The spans are one row high. Their sources lie within the `size` pixels, which are a multiple
     * of four grains. */
    void (*shade)(const Radial *radial, const Span *spans, int32_t count, uint32_t *pixels,
                  int32_t size);
} GradientKernels;

KERNEL_FAMILY(GradientKernels, gradient_kernels)

#endif
