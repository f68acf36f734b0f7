/* Upright images on a tile: masks, maps and sprites, and light that was computed at a lower
 * resolution. Columns and rows are looked up separately. */
#ifndef RUSH_KERNELS_STRETCH_H
#define RUSH_KERNELS_STRETCH_H

#include "kernels/tile/tile.h"

/* How one side of an image lies along one side of a tile. Positions are in texels, with a fraction
 * of FRACTION_BITS, which is exact enough to break ties as the model does. */
enum { FRACTION_BITS = 26 };
typedef struct {
    int32_t texel, texel_step; /* at the box's first pixel, and from one pixel to the next */
    uint32_t fraction, fraction_step;
    int32_t start, size; /* the part of the image in use */
    bool repeat, flip;
} Run;

typedef struct {
    const uint32_t *texels; /* TILE texels before and after them may be read */
    int32_t stride;         /* in texels */
    Box box;                /* of the tile */
    Run x, y;
    bool smooth;
    uint32_t inverted; /* the channels to turn from c to alpha - c, as a mask */
} Stretch;

typedef struct {
    /* These two write the box's rows, with nothing outside its columns. */
    void (*sample)(const Stretch *stretch, TilePixels *pixels);
    void (*sample_alpha)(const Stretch *stretch, Plane *alpha);
    /* The samples of `small` span a square of `group` tiles, from edge to edge. This gives the tile
     * at (column, row) in it. */
    void (*enlarge)(const Channels *small, int32_t group, int32_t column, int32_t row,
                    Channels *large);

    /* Source-over in `box`, of `source` times `tint`; without a source, of `tint` alone. */
    void (*paint)(const TilePixels *source, uint32_t tint, Box box, TilePixels *picture);
    /* Source-over of one colour where `mask` is ONE and another where it is 0, through `shape`.
     * `mask` may be NULL, for all ONE. */
    void (*paint_through)(const Plane *shape, const Plane *mask, uint32_t colour,
                          uint32_t otherwise, Box box, TilePixels *picture);
    /* Adds `source` times `tint`, keeping the picture's alpha. */
    void (*add)(const TilePixels *source, uint32_t tint, Box box, TilePixels *picture);
} StretchKernels;

KERNEL_FAMILY(StretchKernels, stretch_kernels)

#endif
