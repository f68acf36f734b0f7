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

INLINE I32 nearest_offset(const Texture *texture, Points at, bool repeat)
{
    return nearest_texel(at.v, texture->height, repeat) * texture->stride +
           nearest_texel(at.u, texture->width, repeat) * 4;
}

INLINE U32 clamped_offset(const Texture *texture, Points at)
{
    return (U32)nearest_offset(texture, at, false);
}
INLINE U32 repeated_offset(const Texture *texture, Points at)
{
    return (U32)nearest_offset(texture, at, true);
}

INLINE Pixels clamped_bilinear(const Texture *texture, Points at)
{

    return sample_bilinear(texture->texels, texture->stride, clamped_taps(at.u, texture->width),
                           clamped_taps(at.v, texture->height));
}

INLINE Pixels repeated_bilinear(const Texture *texture, Points at)
{

    return sample_bilinear(texture->texels, texture->stride, repeated_taps(at.u, texture->width),
                           repeated_taps(at.v, texture->height));
}

INLINE Pixels alone(const Texture *texture, Points at)
{

    const I32 inside = (at.u >= 0) & (at.u < (float)texture->width) & (at.v >= 0) &
                       (at.v < (float)texture->height);
    return (texture->bilinear ? clamped_bilinear(texture, at)
                              : gather_u32(texture->texels, nearest_offset(texture, at, false))) &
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

/* Replaces offsets by their texels, four at a time. Plain loads in a pass of their own measure
 * faster than gathers. */
INLINE void fetch_texels(const uint8_t *texels, int32_t *offsets, int32_t count)
{
    for (int32_t x = 0; x < count; x += 4) {
        const int32_t places[4] = {offsets[x], offsets[x + 1], offsets[x + 2], offsets[x + 3]};
        for (int i = 0; i < 4; i++) memcpy(offsets + x + i, texels + places[i], 4);
    }
}

typedef U32 Sampler(const Texture *texture, Points at);

/* Samples are dear, so each run of spans is sampled as one, and only where it is covered. */
INLINE void sample_spans(Sampler sample, bool gives_offsets, const Texture *texture,
                         const Span *spans, int32_t count)
{
    const Mapping *mapping = &texture->mapping;
    for (const Span *last = spans; last != spans + count; last++) {
        const Span first = *last;
        while (last + 1 != spans + count && carries_on(last, last + 1)) last++;
        const int32_t start = bare_at_start(&first),
                      end = last->x - first.x + last->width - bare_at_end(last);
        F32 columns = columns_from(mapping, first.x + start);
        for (int32_t x = start; x < end; x += LANES32, columns += (float)LANES32)
            store_u32(first.source + 4 * x, sample(texture, map_pixels(mapping, columns, first.y)));
        if (gives_offsets)
            fetch_texels(texture->texels, (int32_t *)first.source + start, end - start);
    }
}

static void shade(const Texture *given, const Span *spans, int32_t count)
{
    const Texture texture = *given;
    if (texture.beyond == BEYOND_TRANSPARENT) {
        sample_spans(alone, false, &texture, spans, count);
    } else if (texture.beyond == BEYOND_REPEATED) {
        if (texture.bilinear)
            sample_spans(repeated_bilinear, false, &texture, spans, count);
        else
            sample_spans(repeated_offset, true, &texture, spans, count);
    } else {
        if (texture.bilinear)
            sample_spans(clamped_bilinear, false, &texture, spans, count);
        else
            sample_spans(clamped_offset, true, &texture, spans, count);
    }
}

const TextureKernels KERNEL_TABLE(texture_kernels) = {shade};
