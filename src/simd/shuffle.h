/* Picking from a short run of memory. */
#ifndef RUSH_SIMD_SHUFFLE_H
#define RUSH_SIMD_SHUFFLE_H

#include "simd/lanes.h"

/* words[index] for each lane, where every index is under LANES32 and that many may be read. */
INLINE U32 gather_nearby_u32(const uint32_t *words, I32 index)
{
#if defined(SIMD_AVX512)
    return (U32)_mm512_permutexvar_epi32((Native)index, (Native)load_u32(words));
#elif defined(SIMD_AVX2)
    return (U32)_mm256_permutevar8x32_epi32((Native)load_u32(words), (Native)index);
#elif defined(SIMD_NEON)
    return (U32)vqtbl1q_u8((uint8x16_t)load_u32(words),
                           (uint8x16_t)(index * 0x04040404 + 0x03020100));
#elif defined(SIMD_WASM)
    return (U32)wasm_i8x16_swizzle((v128_t)load_u32(words),
                                   (v128_t)(index * 0x04040404 + 0x03020100));
#else
    return gather_u32(words, index * 4);
#endif
}

#endif
