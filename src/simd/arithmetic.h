/* Lane-by-lane arithmetic that C has no operator for. */
#ifndef RUSH_SIMD_ARITHMETIC_H
#define RUSH_SIMD_ARITHMETIC_H

#include "simd/vector.h"

/* Returns `meaning` for each lane's `a` and `b`. GCC makes far better code of a loop over arrays
 * than of one over a vector's lanes. */
#define RETURN_LANES(first, second, meaning)                                                       \
    do {                                                                                           \
        __typeof__((first)[0]) x[sizeof(first) / sizeof(first)[0]], y[sizeof x / sizeof *x];       \
        memcpy(x, &(first), sizeof x);                                                             \
        memcpy(y, &(second), sizeof y);                                                            \
        _Pragma("GCC unroll 1") for (size_t i = 0; i < sizeof x / sizeof *x; i++)                  \
        {                                                                                          \
            const int32_t a = x[i], b = y[i];                                                      \
            x[i] = (__typeof__(*x))(meaning);                                                      \
        }                                                                                          \
        memcpy(&(first), x, sizeof x);                                                             \
        return first;                                                                              \
    } while (0)

/* An operation that every instruction set has, and its meaning for one lane's `a` and `b`. */
#if defined(X86)
#define LANEWISE(Vector, name, x86, NeonVector, neon, wasm, meaning)                               \
    INLINE Vector name(Vector a, Vector b) { return (Vector)X86(x86)((Native)a, (Native)b); }
#elif defined(SIMD_NEON)
#define LANEWISE(Vector, name, x86, NeonVector, neon, wasm, meaning)                               \
    INLINE Vector name(Vector a, Vector b) { return (Vector)neon((NeonVector)a, (NeonVector)b); }
#elif defined(SIMD_WASM)
#define LANEWISE(Vector, name, x86, NeonVector, neon, wasm, meaning)                               \
    INLINE Vector name(Vector a, Vector b) { return (Vector)wasm_##wasm((v128_t)a, (v128_t)b); }
#else
#define LANEWISE(Vector, name, x86, NeonVector, neon, wasm, meaning)                               \
    INLINE Vector name(Vector first, Vector second) { RETURN_LANES(first, second, meaning); }
#endif

/* clang-format off */
LANEWISE(U8, min_u8, min_epu8, uint8x16_t, vminq_u8, u8x16_min, a < b ? a : b)
LANEWISE(U8, max_u8, max_epu8, uint8x16_t, vmaxq_u8, u8x16_max, a > b ? a : b)
LANEWISE(I16, min_i16, min_epi16, int16x8_t, vminq_s16, i16x8_min, a < b ? a : b)
LANEWISE(I16, max_i16, max_epi16, int16x8_t, vmaxq_s16, i16x8_max, a > b ? a : b)
LANEWISE(U16, average_u16, avg_epu16, uint16x8_t, vrhaddq_u16, u16x8_avgr, (a + b + 1) >> 1)

/* These saturate. */
LANEWISE(U8, add_sat_u8, adds_epu8, uint8x16_t, vqaddq_u8, u8x16_add_sat,
         a + b < 255 ? a + b : 255)
LANEWISE(U16, add_sat_u16, adds_epu16, uint16x8_t, vqaddq_u16, u16x8_add_sat,
         a + b < 65535 ? a + b : 65535)
LANEWISE(U16, sub_sat_u16, subs_epu16, uint16x8_t, vqsubq_u16, u16x8_sub_sat, a > b ? a - b : 0)
LANEWISE(I16, add_sat_i16, adds_epi16, int16x8_t, vqaddq_s16, i16x8_add_sat,
         a + b < -32768 ? -32768 : a + b > 32767 ? 32767 : a + b)

#if defined(SIMD_SSE2) || defined(SIMD_PORTABLE)
INLINE U16 min_u16(U16 a, U16 b) { return a - sub_sat_u16(a, b); }
INLINE U16 max_u16(U16 a, U16 b) { return b + sub_sat_u16(a, b); }
INLINE I32 min_i32(I32 a, I32 b) { return select_i32(a < b, a, b); }
INLINE I32 max_i32(I32 a, I32 b) { return select_i32(a > b, a, b); }
#else
LANEWISE(U16, min_u16, min_epu16, uint16x8_t, vminq_u16, u16x8_min, a < b ? a : b)
LANEWISE(U16, max_u16, max_epu16, uint16x8_t, vmaxq_u16, u16x8_max, a > b ? a : b)
LANEWISE(I32, min_i32, min_epi32, int32x4_t, vminq_s32, i32x4_min, a < b ? a : b)
LANEWISE(I32, max_i32, max_epi32, int32x4_t, vmaxq_s32, i32x4_max, a > b ? a : b)
#endif
/* clang-format on */

/* first * second / 65536, rounded down. */
INLINE U16 mul_high_u16(U16 first, U16 second)
{
#if defined(X86)
    return (U16)X86(mulhi_epu16)((Native)first, (Native)second);
#elif defined(SIMD_NEON)
    const uint16x8_t x = (uint16x8_t)first, y = (uint16x8_t)second;
    return (U16)vuzp2q_u16((uint16x8_t)vmull_u16(vget_low_u16(x), vget_low_u16(y)),
                           (uint16x8_t)vmull_high_u16(x, y));
#elif defined(SIMD_WASM)
    const v128_t low = wasm_u32x4_extmul_low_u16x8((v128_t)first, (v128_t)second);
    const v128_t high = wasm_u32x4_extmul_high_u16x8((v128_t)first, (v128_t)second);
    return (U16)wasm_i16x8_shuffle(low, high, 1, 3, 5, 7, 9, 11, 13, 15);
#else
    RETURN_LANES(first, second, (uint32_t)a * (uint32_t)b >> 16);
#endif
}

/* first * second / 32768 to the nearest, halves upwards. No lane may be -32768. */
INLINE I16 mul_fraction_i16(I16 first, I16 second)
{
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    return (I16)X86(mulhrs_epi16)((Native)first, (Native)second);
#elif defined(SIMD_SSE2)
    const U16 high = (U16)_mm_mulhi_epi16((Native)first, (Native)second),
              low = (U16)first * (U16)second;
    return (I16)(high + high + average_u16(low >> 14, splat_u16(0)));
#elif defined(SIMD_NEON)
    return (I16)vqrdmulhq_s16((int16x8_t)first, (int16x8_t)second);
#elif defined(SIMD_WASM)
    return (I16)wasm_i16x8_q15mulr_sat((v128_t)first, (v128_t)second);
#else
    RETURN_LANES(first, second, (a * b + 0x4000) >> 15);
#endif
}

/* These give `b` if either is NaN, so clamp_f32() turns NaN into `low`. */
INLINE F32 min_f32(F32 a, F32 b)
{
#if defined(X86)
    return X86(min_ps)(a, b);
#elif defined(SIMD_WASM)
    return (F32)wasm_f32x4_pmin((v128_t)b, (v128_t)a);
#else
    return select_f32(a < b, a, b);
#endif
}

INLINE F32 max_f32(F32 a, F32 b)
{
#if defined(X86)
    return X86(max_ps)(a, b);
#elif defined(SIMD_WASM)
    return (F32)wasm_f32x4_pmax((v128_t)b, (v128_t)a);
#else
    return select_f32(a > b, a, b);
#endif
}

INLINE F32 clamp_f32(F32 v, float low, float high)
{
    return min_f32(max_f32(v, splat_f32(low)), splat_f32(high));
}
INLINE I16 clamp_i16(I16 v, int16_t low, int16_t high)
{
    return min_i16(max_i16(v, splat_i16(low)), splat_i16(high));
}
INLINE I32 clamp_i32(I32 v, int32_t low, int32_t high)
{
    return min_i32(max_i32(v, splat_i32(low)), splat_i32(high));
}
INLINE I32 abs_i32(I32 v)
{
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    return (I32)X86(abs_epi32)((Native)v);
#elif defined(SIMD_NEON)
    return (I32)vabsq_s32((int32x4_t)v);
#elif defined(SIMD_WASM)
    return (I32)wasm_i32x4_abs((v128_t)v);
#else
    return (v ^ v >> 31) - (v >> 31);
#endif
}
INLINE F32 abs_f32(F32 v) { return (F32)((U32)v & 0x7fffffff); }

/* For |v| < 2^31. */
INLINE I32 floor_f32(F32 v)
{
#if defined(SIMD_NEON)
    return (I32)vcvtmq_s32_f32((float32x4_t)v);
#elif defined(SIMD_WASM)
    return truncate_f32((F32)wasm_f32x4_floor((v128_t)v));
#else
    const I32 whole = truncate_f32(v);
    return whole + (v < to_f32(whole));
#endif
}

INLINE F32 sqrt_f32(F32 v)
{
#if defined(X86)
    return X86(sqrt_ps)(v);
#elif defined(SIMD_NEON)
    return (F32)vsqrtq_f32((float32x4_t)v);
#elif defined(SIMD_WASM)
    return (F32)wasm_f32x4_sqrt((v128_t)v);
#else
    FOR_EACH_LANE (i, v) v[i] = __builtin_sqrtf(v[i]);
    return v;
#endif
}

#endif
