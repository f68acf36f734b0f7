/* Vectors of the native width, on GCC's and Clang's vector extensions.
 *
 * C's operators work lane by lane, a scalar operand is spread over the lanes, a comparison gives
 * all ones or all zeros in each lane, and a cast keeps the bits. The other headers here add what
 * the extensions lack. Every operation gives the same bits on every instruction set. */
#ifndef RUSH_SIMD_VECTOR_H
#define RUSH_SIMD_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(SIMD_PORTABLE)
#define VECTOR_BYTES SIMD_PORTABLE
#elif defined(__SSE2__)
#include <immintrin.h>
#if defined(__AVX512BW__)
#define SIMD_AVX512
#define VECTOR_BYTES 64
#define X86(name) _mm512_##name
typedef __m512i Native;
#elif defined(__AVX2__)
#define SIMD_AVX2
#define VECTOR_BYTES 32
#define X86(name) _mm256_##name
typedef __m256i Native;
#else
#define SIMD_SSE2
#define VECTOR_BYTES 16
#define X86(name) _mm_##name
typedef __m128i Native;
#endif
#elif defined(__aarch64__)
#include <arm_neon.h>
#define SIMD_NEON
#define VECTOR_BYTES 16
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define SIMD_WASM
#define VECTOR_BYTES 16
#else
#error "define SIMD_PORTABLE as a width in bytes"
#endif

#define INLINE static inline __attribute__((always_inline))

enum { LANES16 = VECTOR_BYTES / 2, LANES32 = VECTOR_BYTES / 4 };

typedef uint8_t U8 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t U16 __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t I16 __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t U32 __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t I32 __attribute__((vector_size(VECTOR_BYTES)));
typedef float F32 __attribute__((vector_size(VECTOR_BYTES)));

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is a name to declare */
#define FOR_EACH_LANE(i, vector) for (int i = 0; i < (int)(sizeof(vector) / sizeof(vector)[0]); i++)

/* load_u16(), store_u16(), splat_u16(), select_u16() and their like. No alignment is asked. */
#define VECTOR_BASICS(Vector, Lane, Mask, name)                                                    \
    INLINE Vector load_##name(const void *from)                                                    \
    {                                                                                              \
        Vector v;                                                                                  \
        memcpy(&v, from, sizeof v);                                                                \
        return v;                                                                                  \
    }                                                                                              \
    INLINE void store_##name(void *to, Vector v) { memcpy(to, &v, sizeof v); }                     \
    INLINE Vector splat_##name(Lane x) { return x - (Vector){0}; }                                 \
    INLINE Vector select_##name(Mask mask, Vector yes, Vector no)                                  \
    {                                                                                              \
        return (Vector)(((Mask)yes & mask) | ((Mask)no & ~mask));                                  \
    }

VECTOR_BASICS(U8, uint8_t, U8, u8)
VECTOR_BASICS(U16, uint16_t, I16, u16)
VECTOR_BASICS(I16, int16_t, I16, i16)
VECTOR_BASICS(U32, uint32_t, I32, u32)
VECTOR_BASICS(I32, int32_t, I32, i32)
VECTOR_BASICS(F32, float, I32, f32)

/* The same value, but the compiler no longer knows where it came from: so GCC does not load it
 * again for each use. */
INLINE U32 held_u32(U32 v)
{
#if defined(X86) && !defined(__clang__)
    __asm__("" : "+v"(v));
#endif
    return v;
}

/* ~v. GCC 12's own AVX-512 form of that waits for whatever last used its register. */
INLINE U32 invert_u32(U32 v) { return v ^ held_u32(splat_u32(UINT32_MAX)); }

/* 0, 1, 2... */
INLINE I16 lane_numbers_i16(void)
{
    static const int16_t numbers[32] = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                        11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                        22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    return load_i16(numbers);
}

INLINE I32 lane_numbers_i32(void)
{
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load_i32(numbers);
}

INLINE F32 to_f32(I32 v) { return __builtin_convertvector(v, F32); }

/* Towards zero. Out of range or NaN, instruction sets differ: clamp first. */
INLINE I32 truncate_f32(F32 v) { return __builtin_convertvector(v, I32); }

#endif
