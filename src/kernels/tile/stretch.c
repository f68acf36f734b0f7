#include "kernels/tile/stretch.h"

#include "kernels/tile/falloff.h"
#include "kernels/tile/highlight.h"

INLINE U32 lanes_within(Box box, int32_t x)
{
    const I32 columns = lane_numbers_i32() + x;
    return (U32)((columns >= box.left) & (columns < box.right));
}

INLINE Pixels sample_row(const Stretch *stretch, int32_t x, int32_t row)
{
    const uint32_t *texels = stretch->texels + row * stretch->stride;
    const Axis *axis = &stretch->x;
    const int32_t left = stretch->box.left;
    if (axis->consecutive) return load_u32(texels + (axis->first[left] + x - left));
    const Pixels first = gather_u32(texels, load_i32(axis->first + x) * 4);
    return axis->blends ? mix_pixels(first, gather_u32(texels, load_i32(axis->second + x) * 4),
                                     load_i32(axis->weight + x))
                        : first;
}

/* Rows of texels are resampled once, however many rows of pixels use them. */
INLINE void sample_column(const Stretch *stretch, int32_t x, TilePixels *pixels)
{
    const U32 within = lanes_within(stretch->box, x);
    const Axis *axis = &stretch->y;
    Pixels upper = {0}, lower = {0};
    for (int32_t y = stretch->box.top, upper_row = -1, lower_row = -1; y < stretch->box.bottom;
         y++) {
        if (axis->first[y] != upper_row) {
            upper_row = axis->first[y];
            upper = upper_row == lower_row ? lower : sample_row(stretch, x, upper_row);
        }
        if (axis->blends && axis->second[y] != lower_row) {
            lower_row = axis->second[y];
            lower = sample_row(stretch, x, lower_row);
        }
        Pixels p = axis->blends ? mix_pixels(upper, lower, splat_i32(axis->weight[y])) : upper;
        if (stretch->inverted)
            p = (p & ~stretch->inverted) |
                (((p >> 24) * 0x010101 & stretch->inverted) - (p & stretch->inverted));
        store_u32(&pixels->rows[y][x], p & within);
    }
}

static void sample(const Stretch *stretch, TilePixels *restrict pixels)
{
    const Box box = stretch->box;
    for (int32_t x = 0; x < TILE; x += LANES32) {
        if (x < box.right && x + LANES32 > box.left)
            sample_column(stretch, x, pixels);
        else
            for (int32_t y = box.top; y < box.bottom; y++)
                store_u32(&pixels->rows[y][x], splat_u32(0));
    }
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
