/* Cutting a band of a shape's rows into spans, with the coverage of those on its outline. */
#ifndef RUSH_KERNELS_RASTER_COVERAGE_H
#define RUSH_KERNELS_RASTER_COVERAGE_H

#include "kernels/raster/span.h"
#include "simd/isa.h"

enum {
    BAND_ROWS = 32,
    ROW_CHUNKS = 32, /* a polygon's row has a bit for each, set if an edge crosses it */
    BAND_SPANS = BAND_ROWS * ROW_CHUNKS,
    AREA_BITS = 14, /* heights and areas are in this many bits of a pixel */
    NO_EDGE = -1,
};

typedef struct {
    int32_t x, width;    /* the shape's columns, in whole grains */
    int32_t y, rows;     /* at most BAND_ROWS */
    int32_t left, right; /* the clip, to which spans are cut */
    uint8_t *coverage;   /* room for every pixel of the band */
    Span *spans;         /* room for BAND_SPANS, which come out in reading order */
} Band;

/* x is in pixels from the band's first column, and from 0 to its width. */
typedef struct {
    int32_t top, bottom; /* in the target, with AREA_BITS of fraction */
    float top_x, bottom_x;
    float slope;  /* of x, for each unit of `top` */
    int32_t sign; /* of its winding */
    int32_t next; /* the index of the band's next edge, or NO_EDGE */
} Edge;

typedef struct {
    const Edge *edges;
    int32_t first; /* of the band's edges */
    bool even_odd;
    uint32_t *cells; /* BAND_ROWS rows of width + GRAIN, all 0 before and after */
} Outline;

/* The row dy below the centre is a chord of half-length half_width sqrt(1 - (dy / half_height)^2),
 * whose middle is shear dy to the right. */
typedef struct {
    Mapping to_unit_circle;
    float x, y; /* the centre, from the corner of the mapping's pixel */
    float half_width, half_height, shear;
} Ellipse;

/* Each gives the number of spans. */
typedef struct {
    int32_t (*polygon)(const Band *band, const Outline *outline);
    int32_t (*ellipse)(const Band *band, const Ellipse *ellipse);
} CoverageKernels;

KERNEL_FAMILY(CoverageKernels, coverage_kernels)

#endif
