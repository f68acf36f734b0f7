#include "kernels/tile/stretch.h"

#include "kernels/tile/falloff.h"
#include "kernels/tile/highlight.h"

/* The texels that each of a tile's columns, or rows, lies between. */
typedef struct {
    int32_t first[TILE], second[TILE];
    int32_t weight[TILE]; /* of the second, in 256ths */
    bool blends;          /* some weight is not 0 */
} Axis;

INLINE U32 lanes_within(Box box, int32_t x)
{
    const I32 columns = lane_numbers_i32() + x;
    return (U32)((columns >= box.left) & (columns < box.right));
}

INLINE I32 texels_of(const Run *run, I32 texels)
{
    if (run->repeat)
        texels -= truncate_f32((to_f32(texels) + 0.5F) * (1 / (float)run->size)) * run->size;
    texels = clamp_i32(texels, 0, run->size - 1);
    return run->start + (run->flip ? run->size - 1 - texels : texels);
}

/* Pixels outside from..to take the texels of the nearest that is inside. */
INLINE void map_axis(const Run *run, bool smooth, int32_t from, int32_t to, Axis *axis)
{
    I32 weights = {0};
    for (int32_t i = 0; i < TILE; i += LANES32) {
        const I32 steps = clamp_i32(lane_numbers_i32() + (i - from), 0, to - from - 1);
        const U32 fraction = run->fraction + (U32)steps * run->fraction_step;
        const I32 texel = run->texel + steps * run->texel_step + (I32)(fraction >> FRACTION_BITS);
        const I32 weight = (I32)(fraction >> (FRACTION_BITS - 8)) & (smooth ? 255 : 0);
        store_i32(axis->first + i, texels_of(run, texel));
        store_i32(axis->second + i, texels_of(run, texel + 1));
        store_i32(axis->weight + i, weight);
        weights |= weight;
    }
    axis->blends = any_bit_set((U16)weights);
}

INLINE Taps taps_at(const Axis *axis, int32_t i)
{
    return (Taps){load_i32(axis->first + i), load_i32(axis->second + i),
                  load_i32(axis->weight + i)};
}

INLINE void sample_columns(const Stretch *stretch, Columns columns, const Axis *down, int32_t x,
                           TilePixels *pixels)
{
    const uint32_t *texels = stretch->texels;
    const int32_t stride = stretch->stride;
    const Box box = stretch->box;
    const U32 within = lanes_within(box, x);
    if (columns.first.layout == ONE_RUN && !columns.blends && !down->blends) {
        for (int32_t y = box.top; y < box.bottom; y++)
            store_u32(&pixels->rows[y][x],
                      pick(texels + down->first[y] * stride, columns.first) & within);
        return;
    }
    Pixels upper = {0}, lower = {0};
    for (int32_t y = box.top, upper_row = -1, lower_row = -1; y < box.bottom; y++) {
        if (down->first[y] != upper_row) {
            upper_row = down->first[y];
            upper = upper_row == lower_row ? lower
                                           : resample_row(texels + upper_row * stride, &columns);
        }
        if (down->blends && down->second[y] != lower_row) {
            lower_row = down->second[y];
            lower = resample_row(texels + lower_row * stride, &columns);
        }
        store_u32(&pixels->rows[y][x],
                  (down->blends ? mix_pixels(upper, lower, splat_i32(down->weight[y])) : upper) &
                      within);
    }
}

static void invert(uint32_t channels, Box box, TilePixels *pixels)
{
    for (int32_t y = box.top; y < box.bottom; y++)
        for (int32_t x = 0; x < TILE; x += LANES32) {
            const Pixels p = load_u32(&pixels->rows[y][x]);
            store_u32(&pixels->rows[y][x],
                      (p & ~channels) | (((p >> 24) * 0x010101 & channels) - (p & channels)));
        }
}

static void sample(const Stretch *stretch, TilePixels *restrict pixels)
{
    const Box box = stretch->box;
    Axis across, down;
    map_axis(&stretch->x, stretch->smooth, box.left, box.right, &across);
    map_axis(&stretch->y, stretch->smooth, box.top, box.bottom, &down);
    for (int32_t x = 0; x < TILE; x += LANES32) {
        if (x >= box.right || x + LANES32 <= box.left) {
            for (int32_t y = box.top; y < box.bottom; y++)
                store_u32(&pixels->rows[y][x], splat_u32(0));
            continue;
        }
        sample_columns(stretch, columns_of(taps_at(&across, x)), &down, x, pixels);
    }
    if (stretch->inverted) invert(stretch->inverted, box, pixels);
}

static void sample_alpha(const Stretch *stretch, Plane *restrict alpha)
{
    TilePixels pixels;
    sample(stretch, &pixels);
    for (int32_t y = stretch->box.top; y < stretch->box.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const I32 first = (I32)(load_u32(&pixels.rows[y][x]) >> 24),
                      second = (I32)(load_u32(&pixels.rows[y][x + LANES32]) >> 24);
            store_at(alpha, x, y, (U16)narrow_i32(first, second) * 257);
        }
}

INLINE Taps taps_in_group(int32_t group, int32_t first_pixel)
{
    const I32 position =
        (2 * (lane_numbers_i32() + first_pixel) + 1) * ((TILE - 1) * (128 / TILE) / group);
    return (Taps){position >> 8, (position >> 8) + 1, position & 255};
}

static void enlarge(const Channels *small, int32_t group, int32_t column, int32_t row,
                    Channels *restrict large)
{
    RowMix mix;
    for (int32_t y = 0; y < TILE; y += LANES32)
        set_row_mix(&mix, y, taps_in_group(group, row * TILE + y), splat_f32(1));
    const int32_t first_row = row * (TILE - 1) / group,
                  last_row = min_int(first_row + TILE / group + 1, TILE - 1);
    FOR_EACH_VECTOR (x) {
        const Taps a = taps_in_group(group, column * TILE + x),
                   b = taps_in_group(group, column * TILE + x + LANES32);
        const U16 first = (U16)narrow_i32(a.first, b.first),
                  weight = (U16)narrow_i32(a.weight, b.weight) << 8;
        Colours rows[TILE / 2 + 2];
        for (int32_t y = first_row; y <= last_row; y++)
            for (int c = 0; c < 3; c++) {
                const uint16_t *samples = small->channel[c].rows[y];
                rows[y - first_row].channel[c] =
                    mul_high_u16(look_up_u16(samples, first), complement(weight)) +
                    mul_high_u16(look_up_u16(samples, first + 1), weight);
            }
        mix_rows(rows, first_row, &mix, WHOLE_TILE, x, large);
    }
}

INLINE Pixels tinted(const TilePixels *source, uint32_t tint, Box box, int32_t x, int32_t y)
{
    if (!source) return tint & lanes_within(box, x);
    const Pixels p = load_u32(&source->rows[y][x]);
    return tint == UINT32_MAX ? p : modulate(p, splat_u32(tint));
}

static void paint(const TilePixels *source, uint32_t tint, Box box, TilePixels *restrict picture)
{
    for (int32_t x = box.left & -LANES32; x < box.right; x += LANES32)
        for (int32_t y = box.top; y < box.bottom; y++)
            store_u32(&picture->rows[y][x],
                      source_over(tinted(source, tint, box, x, y), load_u32(&picture->rows[y][x])));
}

/* A plane's fractions as 0..255, one to a pixel. */
INLINE I32 bytes_at(const Plane *plane, int32_t x, int32_t y)
{
    return load_words_i32(&plane->rows[y][x]) >> 8;
}

static void paint_through(const Plane *shape, const Plane *mask, uint32_t colour,
                          uint32_t otherwise, Box box, TilePixels *restrict picture)
{
    for (int32_t x = box.left & -LANES32; x < box.right; x += LANES32)
        for (int32_t y = box.top; y < box.bottom; y++) {
            const I32 choice = mask ? bytes_at(mask, x, y) : splat_i32(255),
                      cover = bytes_at(shape, x, y) & (I32)lanes_within(box, x);
            const Pixels mixed =
                mix_pixels(splat_u32(otherwise), splat_u32(colour), choice + (choice >> 7));
            store_u32(&picture->rows[y][x],
                      source_over(scale_pixels(mixed, (U16)(cover | cover << 16)),
                                  load_u32(&picture->rows[y][x])));
        }
}

static void add(const TilePixels *source, uint32_t tint, Box box, TilePixels *restrict picture)
{
    for (int32_t x = box.left & -LANES32; x < box.right; x += LANES32)
        for (int32_t y = box.top; y < box.bottom; y++)
            store_u32(&picture->rows[y][x], with_highlight(load_u32(&picture->rows[y][x]),
                                                           tinted(source, tint, box, x, y)));
}

const StretchKernels KERNEL_TABLE(stretch_kernels) = {sample, sample_alpha,  enlarge,
                                                      paint,  paint_through, add};
