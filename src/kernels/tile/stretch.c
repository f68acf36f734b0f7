#include "kernels/tile/stretch.h"

#include "kernels/tile/falloff.h"
#include "kernels/tile/highlight.h"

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
    I32 weights = {0}, strays = {0};
    const int32_t first = texels_of(run, splat_i32(run->texel))[0];
    for (int32_t i = 0; i < TILE; i += LANES32) {
        const I32 steps = clamp_i32(lane_numbers_i32() + (i - from), 0, to - from - 1);
        const U32 fraction = run->fraction + (U32)steps * run->fraction_step;
        const I32 texel = run->texel + steps * run->texel_step + (I32)(fraction >> FRACTION_BITS);
        const I32 weight = (I32)(fraction >> (FRACTION_BITS - 8)) & (smooth ? 255 : 0);
        store_i32(axis->first + i, texels_of(run, texel));
        store_i32(axis->second + i, texels_of(run, texel + 1));
        store_i32(axis->weight + i, weight);
        weights |= weight;
        strays |= (texels_of(run, texel) - first) ^ steps;
    }
    axis->blends = any_bit_set((U16)weights);
    axis->consecutive = !any_bit_set((U16)(weights | strays));
}

/* One vector of columns. */
typedef struct {
    const uint32_t *texels;
    int32_t stride;
    I32 first, second, weight;
    bool consecutive, blends;
} Columns;

INLINE Pixels sample_row(const Columns *columns, int32_t row)
{
    const uint32_t *texels = columns->texels + row * columns->stride;
    if (columns->consecutive) return load_u32(texels);
    const Pixels first = gather_u32(texels, columns->first);
    return columns->blends ? mix_pixels(first, gather_u32(texels, columns->second), columns->weight)
                           : first;
}

/* Rows of texels are resampled once, however many rows of pixels use them. */
INLINE void sample_columns(Columns columns, const Axis *down, Box box, int32_t x,
                           TilePixels *pixels)
{
    const U32 within = lanes_within(box, x);
    if (columns.consecutive && !down->blends) {
        for (int32_t y = box.top; y < box.bottom; y++)
            store_u32(&pixels->rows[y][x], sample_row(&columns, down->first[y]) & within);
        return;
    }
    Pixels upper = {0}, lower = {0};
    for (int32_t y = box.top, upper_row = -1, lower_row = -1; y < box.bottom; y++) {
        if (down->first[y] != upper_row) {
            upper_row = down->first[y];
            upper = upper_row == lower_row ? lower : sample_row(&columns, upper_row);
        }
        if (down->blends && down->second[y] != lower_row) {
            lower_row = down->second[y];
            lower = sample_row(&columns, lower_row);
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
        const Columns columns = {
            stretch->texels + (across.consecutive ? across.first[box.left] + x - box.left : 0),
            stretch->stride,
            load_i32(across.first + x) * 4,
            load_i32(across.second + x) * 4,
            load_i32(across.weight + x),
            across.consecutive,
            across.blends};
        sample_columns(columns, &down, box, x, pixels);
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

/* `weight` is a fraction. */
INLINE U16 mix_fractions(U16 a, U16 b, U16 weight)
{
    return a - mul_high_u16(a, weight) + mul_high_u16(b, weight);
}

INLINE U16 words_of(const int32_t *numbers)
{
    return (U16)narrow_i32(load_i32(numbers), load_i32(numbers + LANES32));
}

static void enlarge(const Channels *small, const Axis *across, const Axis *down,
                    Channels *restrict large)
{
    FOR_EACH_VECTOR (x) {
        const U16 first = words_of(across->first + x), second = words_of(across->second + x),
                  weight = words_of(across->weight + x) << 8;
        for (int c = 0; c < 3; c++) {
            U16 rows[TILE];
            for (int32_t y = down->first[0]; y <= down->second[TILE - 1]; y++)
                rows[y] = mix_fractions(look_up_u16(small->channel[c].rows[y], first),
                                        look_up_u16(small->channel[c].rows[y], second), weight);
            for (int32_t y = 0; y < TILE; y++)
                store_at(&large->channel[c], x, y,
                         mix_fractions(rows[down->first[y]], rows[down->second[y]],
                                       splat_u16((uint16_t)(down->weight[y] << 8))));
        }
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
