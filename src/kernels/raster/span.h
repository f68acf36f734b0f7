/* Shapes are cut into spans, paints give them pixels, and an operation blends them. */
#ifndef RUSH_KERNELS_RASTER_SPAN_H
#define RUSH_KERNELS_RASTER_SPAN_H

#include <stdint.h>

enum {
    GRAIN = 16, /* pixels in the widest vector: spans are cut and padded to this, for any width */
    SPARE_BYTES = 64 /* a kernel may read this far past the end of its scratch input */
};

static inline int32_t whole_grains(int32_t count) { return (count + GRAIN - 1) & -GRAIN; }

typedef struct {
    int32_t x, y, width, height;
    const uint8_t *coverage; /* a byte a pixel, for a span one row high; NULL if it is full */
    uint8_t *source;         /* the paint at (x, y), unless the paint is a colour */
} Span;

/* Takes pixels to a paint's or a shape's own space. */
typedef struct {
    int32_t x, y; /* a pixel near those drawn, so that floats are precise enough */
    float u, v;   /* where its centre goes */
    float ux, vx; /* what a step to the right adds */
    float uy, vy; /* and a step down */
} Mapping;

#endif
