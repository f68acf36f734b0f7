/* Loads and stores of fewer bytes than a vector holds, which touch no others. */
#ifndef RUSH_SIMD_PARTIAL_H
#define RUSH_SIMD_PARTIAL_H

#include "simd/vector.h"

/* In pieces of fixed sizes, which need no call. */
INLINE void copy_few_bytes(uint8_t *to, const uint8_t *from, int32_t size)
{
#pragma GCC unroll 6
    for (int32_t piece = VECTOR_BYTES / 2; piece > 0; piece /= 2) {
        if (!(size & piece)) continue;
        memcpy(to, from, (size_t)piece);
        to += piece;
        from += piece;
    }
}

/* Unlike a masked access, these do not hold up loads of the bytes beside them. */
INLINE U32 load_16_bytes(const void *from)
{
#if defined(SIMD_AVX512)
    return (U32)_mm512_zextsi128_si512(_mm_loadu_si128(from));
#elif defined(SIMD_AVX2)
    return (U32)_mm256_zextsi128_si256(_mm_loadu_si128(from));
#else
    U32 v = {0};
    memcpy(&v, from, 16);
    return v;
#endif
}

INLINE void store_16_bytes(void *to, U32 v)
{
#if defined(SIMD_AVX512)
    _mm_storeu_si128(to, _mm512_castsi512_si128((Native)v));
#elif defined(SIMD_AVX2)
    _mm_storeu_si128(to, _mm256_castsi256_si128((Native)v));
#else
    memcpy(to, &v, 16);
#endif
}

/* The other bytes are 0. */
INLINE U32 load_partial(const void *from, int32_t size)
{
#if defined(SIMD_AVX512)
    return (U32)_mm512_maskz_loadu_epi8((UINT64_C(1) << size) - 1, from);
#else
#if defined(SIMD_AVX2)
    if (size % 4 == 0)
        return (U32)_mm256_maskload_epi32(from, (Native)(lane_numbers_i32() * 4 < size));
#endif
    uint8_t bytes[VECTOR_BYTES] = {0};
    copy_few_bytes(bytes, from, size);
    return load_u32(bytes);
#endif
}

INLINE void store_partial(void *to, U32 v, int32_t size)
{
#if defined(SIMD_AVX512)
    _mm512_mask_storeu_epi8(to, (UINT64_C(1) << size) - 1, (Native)v);
#else
    uint8_t bytes[VECTOR_BYTES];
    store_u32(bytes, v);
    copy_few_bytes(to, bytes, size);
#endif
}

#endif
