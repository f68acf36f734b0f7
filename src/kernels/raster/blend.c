#include "kernels/raster/blend.h"

#include "kernels/raster/operations.h"
#include "simd/partial.h"

enum { UNROLL = 2, NARROW_BYTES = 4 * VECTOR_BYTES };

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
    if (size == VECTOR_BYTES) return held_u32(load_u32(from));
    return __builtin_constant_p(size) && size == GRAIN ? load_16_bytes(from)
                                                       : load_partial(from, size);
}

/* `at` and `size` are in bytes. */
INLINE Pixels blended(Variant variant, const Row *row, ptrdiff_t at, int32_t size)
{
    Pixels source = variant.is_colour ? row->colour : load_some(row->source + at, size);
    if (variant.is_covered && variant.is_mask) {
        source = modulate(source, load_u32(row->coverage + at));
    } else if (variant.is_covered) {
        source = scale_pixels(source, load_bytes_twice_u16(row->coverage + (at >> 2)));
    }
    return operate(variant.operation, source, load_some(row->target + at, size), variant.is_mask);
}

INLINE void blend_part(Variant variant, const Row *row, ptrdiff_t at, ptrdiff_t end)
{
    if (variant.is_mask && VECTOR_BYTES > GRAIN)
        for (; at <= end - GRAIN; at += GRAIN)
            store_16_bytes(row->target + at, blended(variant, row, at, GRAIN));
    const int32_t size = (int32_t)(end - at) & (VECTOR_BYTES - 1);
    if (size > 0) store_partial(row->target + at, blended(variant, row, at, size), size);
}

INLINE void blend_row(Variant variant, const Row *row, ptrdiff_t at, ptrdiff_t size)
{
    for (; at <= size - VECTOR_BYTES; at += VECTOR_BYTES)
        store_u32(row->target + at, blended(variant, row, at, VECTOR_BYTES));
    blend_part(variant, row, at, size);
}

INLINE void step_down(Variant variant, const Blend *blend, Row *row)
{
    row->target += blend->target_stride;
    if (!variant.is_colour) row->source += blend->source_stride;
}

/* Column by column, since rows this short would be mostly overhead. */
INLINE void blend_narrow(Variant variant, const Blend *blend, Row top, ptrdiff_t size, int32_t rows)
{
    ptrdiff_t at = 0;
    for (; at <= size - VECTOR_BYTES; at += VECTOR_BYTES) {
        Row row = top;
        int32_t left = rows;
        for (; left >= 2; left -= 2, step_down(variant, blend, &row)) {
            uint8_t *upper = row.target + at;
            const Pixels first = blended(variant, &row, at, VECTOR_BYTES);
            step_down(variant, blend, &row);
            const Pixels second = blended(variant, &row, at, VECTOR_BYTES);
            store_u32(upper, first);
            store_u32(row.target + at, second);
        }
        if (left > 0) store_u32(row.target + at, blended(variant, &row, at, VECTOR_BYTES));
    }
    if (at < size)
        for (int32_t i = 0; i < rows; i++, step_down(variant, blend, &top))
            blend_part(variant, &top, at, size);
}

INLINE void blend_wide(Variant variant, const Blend *blend, Row row, ptrdiff_t size, int32_t rows)
{
    for (; rows > 0; rows--, step_down(variant, blend, &row)) {
        ptrdiff_t at = 0;
        if (VECTOR_BYTES == 64 && !variant.is_mask) {
            /* Else every store would straddle two cache lines. */
            at = (ptrdiff_t)(-(uintptr_t)row.target & (VECTOR_BYTES - 4));
            blend_part(variant, &row, 0, at);
        }
        for (; at <= size - UNROLL * VECTOR_BYTES; at += UNROLL * VECTOR_BYTES) {
            Pixels results[UNROLL];
            for (int i = 0; i < UNROLL; i++)
                results[i] = blended(variant, &row, at + i * VECTOR_BYTES, VECTOR_BYTES);
            for (int i = 0; i < UNROLL; i++)
                store_u32(row.target + at + i * VECTOR_BYTES, results[i]);
        }
        if (at < size) blend_row(variant, &row, at, size);
    }
}

INLINE void blend_spans(rush_operation operation, bool is_mask, bool is_colour, const Blend *job,
                        const Span *spans, int32_t count)
{
    const Blend blend = *job; /* a copy, which no store to the target can change */
    const Variant full = {operation, is_mask, is_colour, false};
    const ptrdiff_t pixel_size = is_mask ? 1 : 4;
    const Pixels colour = splat_u32(is_mask ? (blend.colour >> 24) * 0x01010101 : blend.colour);
    const bool hides = is_colour && blend.colour >= ALPHA_BITS &&
                       operation == (is_mask ? RUSH_OP_SCREEN : RUSH_OP_SOURCE_OVER);
    for (const Span *span = spans; span != spans + count; span++) {
        const Row row = {blend.target + span->y * blend.target_stride + span->x * pixel_size,
                         span->source, span->coverage, colour};
        const ptrdiff_t size = span->width * pixel_size;
        if (row.coverage)
            blend_row((Variant){operation, is_mask, is_colour, true}, &row, 0, size);

        else if (size < NARROW_BYTES)
            blend_narrow(full, &blend, row, size, span->height);
        else if (hides)
            blend_wide((Variant){RUSH_OP_COPY, is_mask, true, false}, &blend, row, size,
                       span->height);
        else
            blend_wide(full, &blend, row, size, span->height);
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
