/* Sampling an image whose rows lie along the tile's: each row of texels is resampled once, and the
 * rows of pixels are mixed from those. */
#ifndef RUSH_KERNELS_UPRIGHT_H
#define RUSH_KERNELS_UPRIGHT_H

#include "kernels/sample.h"
#include "kernels/tile/fractions.h"
#include "simd/shuffle.h"

/* The texels that one vector of columns takes from any row. Unless the image is shrunk, they are
 * within a vector of each other, or in two such runs where it wraps, and need no gather. */
typedef struct {
    I32 offsets; /* from the start of each one's run */
    I32 wrapped; /* all ones for those in the second run */
    int32_t starts[2];
    enum { ONE_RUN, TWO_RUNS, SCATTERED } layout;
} Picks;

INLINE bool within_vector(I32 offsets) { return !any_bit_set((U16)(offsets & -LANES32)); }

INLINE Picks picks_of(I32 texels)
{
    const int32_t first = texels[0], last = texels[LANES32 - 1], least = min_int(first, last);
    if (within_vector(texels - least))
        return (Picks){.offsets = texels - least, .starts = {least}, .layout = ONE_RUN};
    const int32_t restart = max_int(last - (LANES32 - 1), 0);
    const I32 wrapped = texels < first,
              offsets = texels - select_i32(wrapped, splat_i32(restart), splat_i32(first));
    return within_vector(offsets) ? (Picks){offsets, wrapped, {first, restart}, TWO_RUNS}
                                  : (Picks){.offsets = texels, .layout = SCATTERED};
}

INLINE Pixels pick(const uint32_t *row, Picks picks)
{
    if (picks.layout == SCATTERED) return gather_u32(row, picks.offsets * 4);
    const Pixels first = gather_nearby_u32(row + picks.starts[0], picks.offsets);
    return picks.layout == ONE_RUN
               ? first
               : select_u32(picks.wrapped, gather_nearby_u32(row + picks.starts[1], picks.offsets),
                            first);
}

typedef struct {
    Picks first, second;
    I32 weight;
    bool blends;
} Columns;

INLINE Columns columns_of(Taps taps)
{
    return (Columns){picks_of(taps.first), picks_of(taps.second), taps.weight,
                     any_bit_set((U16)taps.weight)};
}

INLINE Pixels resample_row(const uint32_t *row, const Columns *columns)
{
    const Pixels first = pick(row, columns->first);
    return columns->blends ? mix_pixels(first, pick(row, columns->second), columns->weight) : first;
}

/* The two resampled rows that each of a tile's rows is made from, and how much of each. */
typedef struct {
    int32_t first[TILE], second[TILE];
    uint16_t first_weight[TILE], second_weight[TILE];
} RowMix;

/* `opacity` is from 0 to 1. */
INLINE void set_row_mix(RowMix *mix, int32_t y, Taps taps, F32 opacity)
{
    const I32 whole = truncate_f32(opacity * ONE),
              second = (I32)((U32)whole * (U32)taps.weight >> 8);
    store_i32(mix->first + y, taps.first);
    store_i32(mix->second + y, taps.second);
    store_words_i32(mix->first_weight + y, whole - second);
    store_words_i32(mix->second_weight + y, second);
}

typedef struct {
    U16 channel[3];
} Colours;

/* rows[0] is the resampled row numbered `first_row`. */
INLINE void mix_rows(const Colours *rows, int32_t first_row, const RowMix *mix, Box area, int32_t x,
                     Channels *restrict out)
{
    for (int32_t y = area.top; y < area.bottom; y++) {
        const Colours *first = &rows[mix->first[y] - first_row],
                      *second = &rows[mix->second[y] - first_row];
        const U16 first_weight = splat_u16(mix->first_weight[y]),
                  second_weight = splat_u16(mix->second_weight[y]);
        for (int c = 0; c < 3; c++)
            store_at(&out->channel[c], x, y,
                     mul_high_u16(first->channel[c], first_weight) +
                         mul_high_u16(second->channel[c], second_weight));
    }
}

#endif
