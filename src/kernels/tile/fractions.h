/* Vectors of a plane's fractions. */
#ifndef RUSH_KERNELS_FRACTIONS_H
#define RUSH_KERNELS_FRACTIONS_H

#include "kernels/tile/tile.h"
#include "simd/lanes.h"

/* The first column of each vector in a row. */
#define FOR_EACH_VECTOR(x) for (int32_t x = 0; (x) < TILE; (x) += LANES16)

INLINE U16 load_at(const Plane *plane, int32_t x, int32_t y)
{
    return load_u16(&plane->rows[y][x]);
}
INLINE void store_at(Plane *plane, int32_t x, int32_t y, U16 v)
{
    store_u16(&plane->rows[y][x], v);
}

/* 1 - v */
INLINE U16 complement(U16 v) { return (U16)invert_u32((U32)v); }

/* a * b, exact where either is 0 or ONE. Elsewhere mul_high_u16() is as good, and quicker. */
INLINE U16 exact_product(U16 a, U16 b) { return min_u16(min_u16(a, b), mul_high_u16(a, b) + 1); }

/* Both are from 0 to 1. */
INLINE U16 to_fractions(F32 first, F32 second)
{
    return (U16)narrow_i32(truncate_f32(first * ONE + 0.5F) - 32768,
                           truncate_f32(second * ONE + 0.5F) - 32768) ^
           0x8000;
}

INLINE F32 floats_at(const Plane *plane, int32_t x, int32_t y)
{
    return to_f32(load_words_i32(&plane->rows[y][x])) * (1.0F / ONE);
}

INLINE void fill_rows(Plane *plane, int32_t top, int32_t bottom, uint16_t value)
{
    const U16 v = (U16)held_u32((U32)splat_u16(value)); /* a call to memset would be slower */
    for (int32_t y = top; y < bottom; y++)
        FOR_EACH_VECTOR (x) store_at(plane, x, y, v);
}

/* ONE in the lanes, of a vector that starts at column x, that are within the box's columns. */
INLINE U16 columns_within(Box box, int32_t x)
{
    const I16 columns = lane_numbers_i16() + (int16_t)x;
    return (U16)((columns >= (int16_t)box.left) & (columns < (int16_t)box.right));
}

/* Around what is not 0, from row `top` to row `bottom`. */
INLINE Box nonzero_box(const Plane *plane, int32_t top, int32_t bottom)
{
    uint32_t rows = 0, columns = 0;
    FOR_EACH_VECTOR (x) {
        uint16_t seen[LANES16];
        U16 any = {0};
        for (int32_t y = top; y < bottom; y++) {
            rows |= (uint32_t)any_bit_set(load_at(plane, x, y)) << y;
            any |= load_at(plane, x, y);
        }
        store_u16(seen, any);
        for (int32_t i = 0; i < LANES16; i += LANES32)
            columns |= lane_bits(-load_words_i32(seen + i)) << (x + i);
    }
    return rows ? (Box){__builtin_ctz(columns), __builtin_ctz(rows), TILE - __builtin_clz(columns),
                        TILE - __builtin_clz(rows)}
                : (Box){0};
}

typedef struct {
    F32 x, y;
} Points;

/* The distance from 0 to the nearest, or the farthest, point from `from` to `from + span`. */
INLINE F32 nearest_in(F32 from, float span)
{
    return max_f32(max_f32(from, -span - from), splat_f32(0));
}
INLINE F32 farthest_in(F32 from, float span) { return max_f32(-from, from + span); }

/* LANES32 of a window's samples. */
INLINE Points samples_at(const Window *window, int32_t x, int32_t y)
{
    const F32 columns = to_f32(lane_numbers_i32() + x);
    return (Points){window->x + columns * window->step,
                    (window->y + columns * window->slope) + (float)y * window->row_step};
}

#endif
