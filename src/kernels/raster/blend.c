#include "kernels/raster/blend.h"

#include "kernels/raster/operations.h"
#include "simd/partial.h"

/* Each loop below is compiled for constant values of these. */
typedef struct {
    rush_operation operation;
    bool is_mask, is_colour, is_covered;
} Variant;

typedef struct {
    uint8_t *target;
    const uint8_t *source, *coverage;
    Pixels colour;
} Row;

INLINE Pixels load_some(const uint8_t *from, int32_t size)
{
    return size == VECTOR_BYTES ? load_u32(from) : load_partial(from, size);
}

/* `at` and `size` are in bytes. */
INLINE void blend_vector(Variant variant, const Row *row, ptrdiff_t at, int32_t size)
{
    Pixels source = variant.is_colour ? row->colour : load_some(row->source + at, size);
    if (variant.is_covered && variant.is_mask) {
        source = modulate(source, load_u32(row->coverage + at));
    } else if (variant.is_covered) {
        const I32 coverage = load_bytes_i32(row->coverage + (at >> 2));
        source = scale_pixels(source, (U16)(coverage | coverage << 16));
    }
    uint8_t *target = row->target + at;
    const Pixels result =
        operate(variant.operation, source, load_some(target, size), variant.is_mask);
    if (size == VECTOR_BYTES)
        store_u32(target, result);
    else
        store_partial(target, result, size);
}

INLINE void blend_row(Variant variant, const Row *row, ptrdiff_t size)
{
    ptrdiff_t at = 0;
    if (VECTOR_BYTES == 64 && !variant.is_covered && size >= 4 * VECTOR_BYTES) {
        /* Else every store would straddle two cache lines. */
        at = (ptrdiff_t)(-(uintptr_t)row->target & (VECTOR_BYTES - 4));
        if (at > 0) blend_vector(variant, row, 0, (int32_t)at);
    }
    for (; at <= size - VECTOR_BYTES; at += VECTOR_BYTES)
        blend_vector(variant, row, at, VECTOR_BYTES);
    if (at < size) blend_vector(variant, row, at, (int32_t)(size - at) & (VECTOR_BYTES - 1));
}

INLINE void blend_spans(rush_operation operation, bool is_mask, bool is_colour, const Blend *job,
                        const Span *spans, int32_t count)
{
    const Blend blend = *job; /* a copy, which no store to the target can change */
    const ptrdiff_t pixel_size = is_mask ? 1 : 4;
    const Pixels colour = splat_u32(is_mask ? (blend.colour >> 24) * 0x01010101 : blend.colour);
    const bool hides = is_colour && blend.colour >= ALPHA_BITS &&
                       operation == (is_mask ? RUSH_OP_SCREEN : RUSH_OP_SOURCE_OVER);
    for (const Span *span = spans; span != spans + count; span++) {
        Row row = {blend.target + span->y * blend.target_stride + span->x * pixel_size,
                   span->source, span->coverage, colour};
        const ptrdiff_t size = span->width * pixel_size;
        for (int32_t rows = span->height;;) {
            if (row.coverage)
                blend_row((Variant){operation, is_mask, is_colour, true}, &row, size);
            else if (hides)
                blend_row((Variant){RUSH_OP_COPY, is_mask, true, false}, &row, size);
            else
                blend_row((Variant){operation, is_mask, is_colour, false}, &row, size);
            if (--rows == 0) break;
            row.target += blend.target_stride;
            if (!is_colour) row.source += blend.source_stride;
        }
    }
}

#define BLEND_AS(operation, is_mask)                                                               \
    case operation: blend_spans(operation, is_mask, is_colour, blend, spans, count); break

INLINE void blend_pixels(bool is_colour, const Blend *blend, const Span *spans, int32_t count)
{
    switch (blend->operation) {
        BLEND_AS(RUSH_OP_SOURCE_OVER, false);
        BLEND_AS(RUSH_OP_SOURCE_IN, false);
        BLEND_AS(RUSH_OP_SOURCE_OUT, false);
        BLEND_AS(RUSH_OP_SOURCE_ATOP, false);
        BLEND_AS(RUSH_OP_DESTINATION_OVER, false);
        BLEND_AS(RUSH_OP_DESTINATION_IN, false);
        BLEND_AS(RUSH_OP_DESTINATION_OUT, false);
        BLEND_AS(RUSH_OP_DESTINATION_ATOP, false);
        BLEND_AS(RUSH_OP_COPY, false);
        BLEND_AS(RUSH_OP_XOR, false);
        BLEND_AS(RUSH_OP_LIGHTER, false);
        BLEND_AS(RUSH_OP_MULTIPLY, false);
        BLEND_AS(RUSH_OP_SCREEN, false);
        BLEND_AS(RUSH_OP_DARKEN, false);
        BLEND_AS(RUSH_OP_LIGHTEN, false);
    default: break;
    }
}

/* Many operations do the same to alpha. */
INLINE void blend_masks(bool is_colour, const Blend *blend, const Span *spans, int32_t count)
{
    switch (blend->operation) {
    case RUSH_OP_SOURCE_OVER:
    case RUSH_OP_DESTINATION_OVER:
    case RUSH_OP_MULTIPLY:
    case RUSH_OP_DARKEN:
    case RUSH_OP_LIGHTEN: BLEND_AS(RUSH_OP_SCREEN, true);
    case RUSH_OP_DESTINATION_IN: BLEND_AS(RUSH_OP_SOURCE_IN, true);
    case RUSH_OP_DESTINATION_ATOP:
        BLEND_AS(RUSH_OP_COPY, true);
        BLEND_AS(RUSH_OP_SOURCE_OUT, true);
        BLEND_AS(RUSH_OP_DESTINATION_OUT, true);
        BLEND_AS(RUSH_OP_XOR, true);
        BLEND_AS(RUSH_OP_LIGHTER, true);
    default: break; /* source-atop keeps it */
    }
}

static void blend_colour(const Blend *blend, const Span *spans, int32_t count)
{
    if (blend->is_mask)
        blend_masks(true, blend, spans, count);
    else
        blend_pixels(true, blend, spans, count);
}

static void blend_sources(const Blend *blend, const Span *spans, int32_t count)
{
    if (blend->is_mask)
        blend_masks(false, blend, spans, count);
    else
        blend_pixels(false, blend, spans, count);
}

static void fade(uint32_t *pixels, int32_t count, uint8_t alpha)
{
    for (int32_t i = 0; i < count; i += LANES32)
        store_u32(pixels + i, scale_pixels(load_u32(pixels + i), splat_u16(alpha)));
}

const BlendKernels KERNEL_TABLE(blend_kernels) = {blend_colour, blend_sources, fade};
