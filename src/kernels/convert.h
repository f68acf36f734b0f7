/* Between the caller's pixel formats and premultiplied RGBA8. */
#ifndef RUSH_KERNELS_CONVERT_H
#define RUSH_KERNELS_CONVERT_H

#include "simd/isa.h"

#include <rushlight/buffer.h>

/* No alignment is asked, and nothing past `count` pixels is touched. */
typedef struct {
    /* A8 reads as white. */
    void (*read)(const void *from, rush_format format, uint32_t *rgba, int32_t count);
    /* Keeps the fourth byte of the opaque formats. A8 takes the alpha. */
    void (*write)(const uint32_t *rgba, void *to, rush_format format, int32_t count);
    /* The same for a piece of a picture, at most a tile, and rows of `rgba` that are a tile's. */
    void (*read_piece)(const rush_buffer *piece, uint32_t *rgba);
    void (*write_piece)(const uint32_t *rgba, const rush_buffer *piece);
    /* In place, on RGBA8 or BGRA8. */
    void (*premultiply)(void *pixels, int32_t count);
    void (*unpremultiply)(void *pixels, int32_t count);
} ConvertKernels;

KERNEL_FAMILY(ConvertKernels, convert_kernels)

#endif
