/* The square of pixels that the renderer's kernels work on, and which stays in the L1 cache. */
#ifndef RUSH_KERNELS_TILE_H
#define RUSH_KERNELS_TILE_H

#include "base/geometry.h"
#include "base/memory.h"
#include "simd/isa.h"

enum { TILE = 32, ONE = 65535 };

static const Box WHOLE_TILE = {0, 0, TILE, TILE};

/* Fractions, from 0 to ONE. The spare row lets a last row be interpolated towards, and keeps planes
 * from being a multiple of 4 KiB apart, which would make the CPU confuse loads from one with stores
 * to another. */
typedef struct {
    _Alignas(CACHE_LINE) uint16_t rows[TILE + 1][TILE];
} Plane;

typedef struct {
    Plane channel[3];
} Channels;

/* Premultiplied, with alpha last. */
typedef struct {
    _Alignas(CACHE_LINE) uint32_t rows[TILE][TILE];
} TilePixels;

/* Where a tile's samples are, in pixels from a light. Sample (i, j) is at
 * (x + i * step, y + j * row_step + i * slope), and is `step` wide. */
typedef struct {
    float x, y;
    float step, row_step, slope;
    Box area; /* kernels write these rows, and need be right only in these columns */
} Window;

#endif
