/* Rounding a tile's light to bytes, and putting it on the picture. */
#ifndef RUSH_KERNELS_FINISH_H
#define RUSH_KERNELS_FINISH_H

#include "kernels/tile/glow.h"

#include <rushlight/buffer.h>

/* A tile's light is alpha - knots * darkness. */
typedef struct {
    const Knots *knots;
    const Channels *darkness; /* NULL for all ONE */
    const Plane *alpha;       /* NULL for all ONE; else it needs `darkness` */
    bool dither, blue_first;
} Sum;

typedef struct {
    /* The first pixels to use, in the picture's byte order. */
    const uint32_t *lightmap;
    const uint32_t *beams; /* the lights without the ambient; NULL unless the blend needs them */
    int32_t stride;        /* in pixels; 0 if all rows are alike */
    bool opaque;           /* the whole lightmap is */
    rush_scene_blend blend;
    uint32_t veil;      /* the darkness colour, premultiplied */
    uint16_t highlight; /* 0..255 */
} Lighting;

typedef struct {
    void (*resolve)(const Sum *sum, TilePixels *lightmap);
    /* The first row alone, of knots alone. */
    void (*resolve_row)(const Knots *knots, bool blue_first, TilePixels *lightmap);
    /* These two take a piece of a picture, at most a tile, with four bytes a pixel. */
    void (*light)(const Lighting *lighting, const rush_buffer *piece);
    void (*copy)(const uint32_t *pixels, int32_t stride, const rush_buffer *piece);
    /* Rounds each pixel to one that RGB565 holds. */
    void (*dither_to_565)(TilePixels *pixels);
} FinishKernels;

KERNEL_FAMILY(FinishKernels, finish_kernels)

#endif
