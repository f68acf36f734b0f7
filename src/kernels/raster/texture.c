#include "kernels/raster/texture.h"

#include "kernels/raster/mapping.h"
#include "kernels/sample.h"

/* From 0 to `size`, give or take rounding. */
INLINE F32 wrapped(F32 position, int32_t size)
{
    const F32 tiles = clamp_f32(position * (1 / (float)size), -1e9F, 1e9F);
    return position - to_f32(floor_f32(tiles)) * (float)size;
}

INLINE I32 nearest_texel(F32 position, int32_t size, bool repeat)
{
    return truncate_f32(
        clamp_f32(repeat ? wrapped(position, size) : position, 0, (float)(size - 1)));
}

INLINE Taps repeated_taps(F32 position, int32_t size)
{
    const Taps taps = clamped_taps(wrapped(position - 0.5F, size) + 0.5F, size + 1);
    return (Taps){taps.first & (taps.first < size), taps.second & (taps.second < size),
                  taps.weight};
}

INLINE Pixels nearest(const Texture *texture, Points at, bool repeat)
{
    return gather_u32(texture->texels,
                      nearest_texel(at.v, texture->height, repeat) * texture->stride +
                          nearest_texel(at.u, texture->width, repeat) * 4);
}

INLINE Pixels clamped_nearest(const void *paint, Points at) { return nearest(paint, at, false); }
INLINE Pixels repeated_nearest(const void *paint, Points at) { return nearest(paint, at, true); }

INLINE Pixels clamped_bilinear(const void *paint, Points at)
{
    const Texture *texture = paint;
    return sample_bilinear(texture->texels, texture->stride, clamped_taps(at.u, texture->width),
                           clamped_taps(at.v, texture->height));
}

INLINE Pixels repeated_bilinear(const void *paint, Points at)
{
    const Texture *texture = paint;
    return sample_bilinear(texture->texels, texture->stride, repeated_taps(at.u, texture->width),
                           repeated_taps(at.v, texture->height));
}

INLINE Pixels alone(const void *paint, Points at)
{
    const Texture *texture = paint;
    const I32 inside = (at.u >= 0) & (at.u < (float)texture->width) & (at.v >= 0) &
                       (at.v < (float)texture->height);
    return (texture->bilinear ? clamped_bilinear(paint, at) : clamped_nearest(paint, at)) &
           (U32)inside;
}

/* How many pixels are uncovered at each end of a span, up to a grain. */
INLINE int32_t bare_at_start(const Span *span)
{
    if (!span->coverage || span->width < GRAIN) return 0;
    return __builtin_ctz(nonzero_of_16_bytes(span->coverage) | 1 << 16);
}

INLINE int32_t bare_at_end(const Span *span)
{
    if (!span->coverage || span->width < GRAIN) return 0;
    return __builtin_clz(nonzero_of_16_bytes(span->coverage + span->width - 16) << 16 | 1 << 15);
}

INLINE bool carries_on(const Span *span, const Span *next)
{
    return next->y == span->y && next->source - span->source == 4 * (next->x - span->x);
}

typedef Pixels Shader(const void *paint, Points at);

/* Gathers are dear, so each run of spans is sampled as one, and only where it is covered. */
INLINE void shade_spans(Shader shade, const void *paint, Mapping mapping, const Span *spans,
                        int32_t count)
{
    for (const Span *last = spans; last != spans + count; last++) {
        const Span first = *last;
        while (last + 1 != spans + count && carries_on(last, last + 1)) last++;
        const int32_t start = bare_at_start(&first),
                      end = last->x - first.x + last->width - bare_at_end(last);
        F32 columns = columns_from(&mapping, first.x + start);
        for (int32_t x = start; x < end; x += LANES32, columns += (float)LANES32)
            store_u32(first.source + 4 * x, shade(paint, map_pixels(&mapping, columns, first.y)));
    }
}

static void shade(const Texture *given, const Span *spans, int32_t count)
{
    const Texture texture = *given;
    const Mapping mapping = texture.mapping;
    if (texture.beyond == BEYOND_TRANSPARENT) {
        shade_spans(alone, &texture, mapping, spans, count);
    } else if (texture.beyond == BEYOND_REPEATED) {
        if (texture.bilinear)
            shade_spans(repeated_bilinear, &texture, mapping, spans, count);
        else
            shade_spans(repeated_nearest, &texture, mapping, spans, count);
    } else {
        if (texture.bilinear)
            shade_spans(clamped_bilinear, &texture, mapping, spans, count);
        else
            shade_spans(clamped_nearest, &texture, mapping, spans, count);
    }
}

const TextureKernels KERNEL_TABLE(texture_kernels) = {shade};
