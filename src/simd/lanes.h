/* Operations across lanes: widening, narrowing, interleaving, gathering and testing. */
#ifndef RUSH_SIMD_LANES_H
#define RUSH_SIMD_LANES_H

#include "simd/arithmetic.h"

typedef uint8_t HalfU8 __attribute__((vector_size(VECTOR_BYTES / 2)));
typedef uint8_t QuarterU8 __attribute__((vector_size(VECTOR_BYTES / 4)));
typedef uint16_t HalfU16 __attribute__((vector_size(VECTOR_BYTES / 2)));

/* LANES16 bytes, one to a lane. */
INLINE U16 load_bytes_u16(const void *from)
{
#if defined(SIMD_AVX512)
    return (U16)_mm512_cvtepu8_epi16(_mm256_loadu_si256(from));
#elif defined(SIMD_AVX2)
    return (U16)_mm256_cvtepu8_epi16(_mm_loadu_si128(from));
#elif defined(SIMD_SSE2)
    return (U16)_mm_unpacklo_epi8(_mm_loadl_epi64(from), _mm_setzero_si128());
#elif defined(SIMD_NEON)
    return (U16)vmovl_u8(vld1_u8(from));
#elif defined(SIMD_WASM)
    return (U16)wasm_u16x8_load8x8(from);
#else
    HalfU8 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, U16);
#endif
}

/* Stores each lane's low byte. */
INLINE void store_bytes_u16(void *to, U16 v)
{
#if defined(SIMD_NEON)
    const uint8x8_t bytes = vmovn_u16((uint16x8_t)v);
#elif defined(SIMD_WASM)
    const v128_t bytes = wasm_u8x16_narrow_i16x8((v128_t)(v & 255), (v128_t)v);
#else
    const HalfU8 bytes = __builtin_convertvector(v, HalfU8);
#endif
    memcpy(to, &bytes, LANES16);
}

/* LANES32 bytes, one to a lane. */
INLINE I32 load_bytes_i32(const void *from)
{
#if defined(SIMD_AVX512)
    return (I32)_mm512_cvtepu8_epi32(_mm_loadu_si128(from));
#elif defined(SIMD_AVX2)
    return (I32)_mm256_cvtepu8_epi32(_mm_loadl_epi64(from));
#elif defined(SIMD_SSE2)
    int32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    const Native zero = _mm_setzero_si128();
    return (I32)_mm_unpacklo_epi16(_mm_unpacklo_epi8(_mm_cvtsi32_si128(bytes), zero), zero);
#elif defined(SIMD_NEON)
    uint32_t bytes;
    memcpy(&bytes, from, sizeof bytes);
    return (I32)vmovl_u16(vget_low_u16(vmovl_u8((uint8x8_t)vdup_n_u32(bytes))));
#elif defined(SIMD_WASM)
    return (I32)wasm_u32x4_extend_low_u16x8(
        wasm_u16x8_extend_low_u8x16(wasm_v128_load32_zero(from)));
#else
    QuarterU8 bytes;
    memcpy(&bytes, from, sizeof bytes);
    return __builtin_convertvector(bytes, I32);
#endif
}

/* Stores lanes that are from 0 to 255 as bytes. */
INLINE void store_bytes_i32(void *to, I32 v)
{
#if defined(SIMD_AVX512)
    const __m128i bytes = _mm512_cvtepi32_epi8((Native)v);
#elif defined(SIMD_AVX2)
    const __m128i words =
        _mm_packs_epi32(_mm256_castsi256_si128((Native)v), _mm256_extracti128_si256((Native)v, 1));
    const __m128i bytes = _mm_packus_epi16(words, words);
#elif defined(SIMD_SSE2)
    const __m128i words = _mm_packs_epi32((Native)v, (Native)v);
    const __m128i bytes = _mm_packus_epi16(words, words);
#elif defined(SIMD_NEON) || defined(SIMD_WASM)
    const U8 bytes =
        __builtin_shufflevector((U8)v, (U8)v, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12, 0, 4, 8, 12);
#else
    const QuarterU8 bytes = __builtin_convertvector(v, QuarterU8);
#endif
    memcpy(to, &bytes, LANES32);
}

/* LANES32 16-bit words, one to a lane. */
INLINE I32 load_words_i32(const void *from)
{
#if defined(SIMD_AVX512)
    return (I32)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from));
#elif defined(SIMD_AVX2)
    return (I32)_mm256_cvtepu16_epi32(_mm_loadu_si128(from));
#elif defined(SIMD_SSE2)
    return (I32)_mm_unpacklo_epi16(_mm_loadl_epi64(from), _mm_setzero_si128());
#elif defined(SIMD_NEON)
    return (I32)vmovl_u16((uint16x4_t)vld1_u8(from));
#elif defined(SIMD_WASM)
    return (I32)wasm_u32x4_load16x4(from);
#else
    HalfU16 words;
    memcpy(&words, from, sizeof words);
    return __builtin_convertvector(words, I32);
#endif
}

/* Stores each lane's low 16 bits. */
INLINE void store_words_i32(void *to, I32 v)
{
#if defined(SIMD_NEON) || defined(SIMD_WASM)
    const U16 words = __builtin_shufflevector((U16)v, (U16)v, 0, 2, 4, 6, 8, 10, 12, 14);
#else
    const HalfU16 words = __builtin_convertvector(v, HalfU16);
#endif
    memcpy(to, &words, sizeof(HalfU16));
}

/* The lanes of `first` and then those of `second`, saturated. */
INLINE I16 narrow_i32(I32 first, I32 second)
{
#if defined(SIMD_AVX512)
    return (I16)_mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7),
                                         _mm512_packs_epi32((Native)first, (Native)second));
#elif defined(SIMD_AVX2)
    return (I16)_mm256_permute4x64_epi64(_mm256_packs_epi32((Native)first, (Native)second), 0xd8);
#elif defined(SIMD_SSE2)
    return (I16)_mm_packs_epi32((Native)first, (Native)second);
#elif defined(SIMD_NEON)
    return (I16)vqmovn_high_s32(vqmovn_s32((int32x4_t)first), (int32x4_t)second);
#elif defined(SIMD_WASM)
    return (I16)wasm_i16x8_narrow_i32x4((v128_t)first, (v128_t)second);
#else
    int16_t words[LANES16];
    store_words_i32(words, clamp_i32(first, INT16_MIN, INT16_MAX));
    store_words_i32(words + LANES32, clamp_i32(second, INT16_MIN, INT16_MAX));
    return load_i16(words);
#endif
}

/* The low 16 bits of the lanes of `first`, and then of `second`; or the high 16. */
INLINE U16 high_words(U32 first, U32 second)
{
#if defined(SIMD_NEON) || defined(SIMD_WASM)
    return __builtin_shufflevector((U16)first, (U16)second, 1, 3, 5, 7, 9, 11, 13, 15);
#else
    return (U16)narrow_i32((I32)first >> 16, (I32)second >> 16);
#endif
}

INLINE U16 low_words(U32 first, U32 second)
{
#if defined(SIMD_NEON) || defined(SIMD_WASM)
    return __builtin_shufflevector((U16)first, (U16)second, 0, 2, 4, 6, 8, 10, 12, 14);
#else
    return high_words(first << 16, second << 16);
#endif
}

typedef struct {
    U32 first, second;
} U32Pair;

/* low | high << 16 for each lane, in order: the inverse of low_words() and high_words(). */
INLINE U32Pair join_words(U16 low, U16 high)
{
#if defined(SIMD_AVX512)
    const U16 lanes = (U16)lane_numbers_i16(), picks = lanes >> 1 | (lanes & 1) << 5;
    return (U32Pair){
        (U32)_mm512_permutex2var_epi16((Native)low, (Native)picks, (Native)high),
        (U32)_mm512_permutex2var_epi16((Native)low, (Native)(picks + 16), (Native)high)};
#elif defined(SIMD_AVX2)
    const Native a = _mm256_unpacklo_epi16((Native)low, (Native)high);
    const Native b = _mm256_unpackhi_epi16((Native)low, (Native)high);
    return (U32Pair){(U32)_mm256_permute2x128_si256(a, b, 0x20),
                     (U32)_mm256_permute2x128_si256(a, b, 0x31)};
#elif VECTOR_BYTES == 16
    return (U32Pair){(U32)__builtin_shufflevector(low, high, 0, 8, 1, 9, 2, 10, 3, 11),
                     (U32)__builtin_shufflevector(low, high, 4, 12, 5, 13, 6, 14, 7, 15)};
#else
    uint32_t joined[LANES16];
    FOR_EACH_LANE (i, low) joined[i] = low[i] | (uint32_t)high[i] << 16;
    return (U32Pair){load_u32(joined), load_u32(joined + LANES32)};
#endif
}

/* Like narrow_i32() and join_words(), but cheaper: between them the lanes are in an order of their
 * own, so use them only together. */
INLINE I16 pack_unordered(I32 first, I32 second)
{
#if defined(X86)
    return (I16)X86(packs_epi32)((Native)first, (Native)second);
#else
    return narrow_i32(first, second);
#endif
}

INLINE U32Pair unpack_unordered(U16 low, U16 high)
{
#if defined(X86)
    return (U32Pair){(U32)X86(unpacklo_epi16)((Native)low, (Native)high),
                     (U32)X86(unpackhi_epi16)((Native)low, (Native)high)};
#else
    return join_words(low, high);
#endif
}

typedef uint32_t Four __attribute__((vector_size(16)));

/* Lane i of each of four vectors, together, is at [i % 4][i / 4]. */
typedef Four Transposed[4][LANES32 / 4];

INLINE void transpose_four(const I32 v[4], Transposed out)
{
#if defined(X86)
    for (int i = 0; i < 4; i += 2) {
        const Native front = i ? X86(unpackhi_epi32)((Native)v[0], (Native)v[1])
                               : X86(unpacklo_epi32)((Native)v[0], (Native)v[1]);
        const Native back = i ? X86(unpackhi_epi32)((Native)v[2], (Native)v[3])
                              : X86(unpacklo_epi32)((Native)v[2], (Native)v[3]);
        store_u32(out[i], (U32)X86(unpacklo_epi64)(front, back));
        store_u32(out[i + 1], (U32)X86(unpackhi_epi64)(front, back));
    }
#elif defined(SIMD_NEON) || defined(SIMD_WASM)
    for (int i = 0; i < 4; i += 2) {
        const I32 front = i ? __builtin_shufflevector(v[0], v[1], 2, 6, 3, 7)
                            : __builtin_shufflevector(v[0], v[1], 0, 4, 1, 5);
        const I32 back = i ? __builtin_shufflevector(v[2], v[3], 2, 6, 3, 7)
                           : __builtin_shufflevector(v[2], v[3], 0, 4, 1, 5);
        store_i32(out[i], __builtin_shufflevector(front, back, 0, 1, 4, 5));
        store_i32(out[i + 1], __builtin_shufflevector(front, back, 2, 3, 6, 7));
    }
#else
    FOR_EACH_LANE (i, v[0])
        out[i % 4][i / 4] =
            (Four){(uint32_t)v[0][i], (uint32_t)v[1][i], (uint32_t)v[2][i], (uint32_t)v[3][i]};
#endif
}

/* The same four lanes in each 16 bytes, as byte shuffles want their picks. */
#if VECTOR_BYTES == 64
#define REPEATED_U32(...) ((U32){__VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__})
#elif VECTOR_BYTES == 32
#define REPEATED_U32(...) ((U32){__VA_ARGS__, __VA_ARGS__})
#else
#define REPEATED_U32(...) ((U32){__VA_ARGS__})
#endif

/* low | high << 8 for each lane, where `low` is at most 255. */
INLINE U16 join_bytes(U16 low, U16 high)
{
#if defined(SIMD_AVX512)
    const U32 picks = REPEATED_U32(0x02000000, 0x06000400, 0x0a000800, 0x0e000c00);
    return (U16)_mm512_mask_shuffle_epi8((Native)low, UINT64_C(0xaaaaaaaaaaaaaaaa), (Native)high,
                                         (Native)picks);
#elif defined(SIMD_NEON)
    return (U16)vsliq_n_u16((uint16x8_t)low, (uint16x8_t)high, 8);
#else
    return low | high << 8;
#endif
}

/* Each lane's top byte, in both of its 16-bit halves. */
INLINE U16 spread_top_byte(U32 v)
{
    __attribute__((unused)) const U32 picks =
        REPEATED_U32(0x80038003, 0x80078007, 0x800b800b, 0x800f800f);
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    return (U16)X86(shuffle_epi8)((Native)v, (Native)picks);
#elif defined(SIMD_NEON)
    return (U16)vqtbl1q_u8((uint8x16_t)v, (uint8x16_t)picks);
#elif defined(SIMD_WASM)
    return (U16)wasm_i8x16_swizzle((v128_t)v, (v128_t)picks);
#else
    return (U16)(v >> 24 | (v >> 8 & 0xff0000));
#endif
}

/* LANES32 bytes, each in two lanes. */
INLINE U16 load_bytes_twice_u16(const void *from)
{
#if defined(SIMD_AVX512) || defined(SIMD_AVX2)
    static const uint32_t picks[16] = {0x80008000, 0x80018001, 0x80028002, 0x80038003,
                                       0x80048004, 0x80058005, 0x80068006, 0x80078007,
                                       0x80088008, 0x80098009, 0x800a800a, 0x800b800b,
                                       0x800c800c, 0x800d800d, 0x800e800e, 0x800f800f};
#if defined(SIMD_AVX512)
    const Native bytes = _mm512_broadcast_i32x4(_mm_loadu_si128(from));
#else
    const Native bytes = _mm256_broadcastq_epi64(_mm_loadl_epi64(from));
#endif
    return (U16)X86(shuffle_epi8)(bytes, (Native)load_u32(picks));
#else
    const I32 bytes = load_bytes_i32(from);
    return (U16)(bytes | bytes << 16);
#endif
}

/* Each lane plus all those before it. */
INLINE U32 running_sums_u32(U32 v)
{
#if defined(SIMD_AVX512)
    const Native zero = _mm512_setzero_si512();
    v += (U32)_mm512_alignr_epi32((Native)v, zero, 15);
    v += (U32)_mm512_alignr_epi32((Native)v, zero, 14);
    v += (U32)_mm512_alignr_epi32((Native)v, zero, 12);
    return v + (U32)_mm512_alignr_epi32((Native)v, zero, 8);
#elif defined(SIMD_AVX2)
    v += (U32)_mm256_slli_si256((Native)v, 4);
    v += (U32)_mm256_slli_si256((Native)v, 8);
    const Native ends = _mm256_shuffle_epi32((Native)v, 0xff);
    return v + (U32)_mm256_permute2x128_si256(ends, ends, 0x08);
#elif defined(SIMD_SSE2)
    v += (U32)_mm_slli_si128((Native)v, 4);
    return v + (U32)_mm_slli_si128((Native)v, 8);
#elif VECTOR_BYTES == 16
    v += __builtin_shufflevector((U32){0}, v, 3, 4, 5, 6);
    return v + __builtin_shufflevector((U32){0}, v, 2, 3, 4, 5);
#else
    for (int i = 1; i < LANES32; i++) v[i] += v[i - 1];
    return v;
#endif
}

/* The last lane, in every lane. */
INLINE U32 splat_last_u32(U32 v)
{
#if defined(SIMD_AVX512)
    return (U32)_mm512_permutexvar_epi32((Native)splat_i32(15), (Native)v);
#elif defined(SIMD_AVX2)
    return (U32)_mm256_permutevar8x32_epi32((Native)v, (Native)splat_i32(7));
#else
    return splat_u32(v[LANES32 - 1]);
#endif
}

/* The 32 bits at each byte offset from `base`. */
INLINE U32 gather_u32(const void *base, I32 offsets)
{
#if defined(SIMD_AVX512)
    return (U32)_mm512_i32gather_epi32((Native)offsets, base, 1);
#elif defined(SIMD_AVX2)
    return (U32)_mm256_i32gather_epi32(base, (Native)offsets, 1);
#else
    U32 gathered = {0};
    FOR_EACH_LANE (i, offsets) {
        uint32_t word;
        memcpy(&word, (const uint8_t *)base + offsets[i], sizeof word);
        gathered[i] = word;
    }
    return gathered;
#endif
}

/* The two 32-bit words that follow each other at each byte offset from `base`. */
INLINE U32Pair gather_pairs_u32(const void *base, I32 offsets)
{
#if defined(SIMD_AVX512)
    const Native low = _mm512_i32gather_epi64(_mm512_castsi512_si256((Native)offsets), base, 1);
    const Native high =
        _mm512_i32gather_epi64(_mm512_extracti64x4_epi64((Native)offsets, 1), base, 1);
    const I32 even = lane_numbers_i32() * 2;
    return (U32Pair){(U32)_mm512_permutex2var_epi32(low, (Native)even, high),
                     (U32)_mm512_permutex2var_epi32(low, (Native)(even + 1), high)};
#elif defined(SIMD_AVX2)
    const Native order = _mm256_permute4x64_epi64((Native)offsets, 0xd8);
    const F32 low = (F32)_mm256_i32gather_epi64(base, _mm256_castsi256_si128(order), 1);
    const F32 high = (F32)_mm256_i32gather_epi64(base, _mm256_extracti128_si256(order, 1), 1);
    return (U32Pair){(U32)_mm256_shuffle_ps(low, high, 0x88),
                     (U32)_mm256_shuffle_ps(low, high, 0xdd)};
#elif VECTOR_BYTES == 16
    typedef uint64_t Pairs __attribute__((vector_size(16)));
    uint64_t pairs[4];
    FOR_EACH_LANE (i, offsets) memcpy(&pairs[i], (const uint8_t *)base + offsets[i], sizeof *pairs);
    const U32 low = (U32)(Pairs){pairs[0], pairs[1]}, high = (U32)(Pairs){pairs[2], pairs[3]};
    return (U32Pair){__builtin_shufflevector(low, high, 0, 2, 4, 6),
                     __builtin_shufflevector(low, high, 1, 3, 5, 7)};
#else
    return (U32Pair){gather_u32(base, offsets), gather_u32(base, offsets + 4)};
#endif
}

/* table[index] for each lane, from a table of 32 words. */
INLINE U16 look_up_u16(const uint16_t table[32], U16 index)
{
#if defined(SIMD_AVX512)
    return (U16)_mm512_permutexvar_epi16((Native)index, (Native)load_u16(table));
#elif defined(SIMD_AVX2)
    /* A shuffle reads 16 bytes, and gives 0 where its index has the top bit set. */
    U8 bytes = (U8)(index * 0x0202 + 0x0100), found = {0};
    for (int part = 0; part < 4; part++, bytes -= 16)
        found |= (U8)_mm256_shuffle_epi8(
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)(table + 8 * part))),
            (Native)add_sat_u8(bytes, splat_u8(0x70)));
    return (U16)found;
#elif defined(SIMD_NEON)
    return (U16)vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table),
                           (uint8x16_t)(index * 0x0202 + 0x0100));
#elif defined(SIMD_WASM)
    /* A swizzle gives 0 where its index is past 16 bytes. */
    U8 bytes = (U8)(index * 0x0202 + 0x0100), found = {0};
    for (int part = 0; part < 4; part++, bytes -= 16)
        found |= (U8)wasm_i8x16_swizzle((v128_t)load_u16(table + 8 * part), (v128_t)bytes);
    return (U16)found;
#else
    FOR_EACH_LANE (i, index) index[i] = table[index[i]];
    return index;
#endif
}

/* Bit i is the sign of lane i: of a comparison's result, or of a number. */
INLINE uint32_t lane_bits(I32 mask)
{
#if defined(SIMD_AVX512)
    return _mm512_movepi32_mask((Native)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((F32)mask);
#elif defined(SIMD_NEON)
    return vaddvq_u32((uint32x4_t)(mask >> 31 & (I32){1, 2, 4, 8}));
#elif defined(SIMD_WASM)
    return wasm_i32x4_bitmask((v128_t)mask);
#else
    uint32_t bits = 0;
    FOR_EACH_LANE (i, mask) bits |= (uint32_t)(mask[i] < 0) << i;
    return bits;
#endif
}

/* Bit i is set if byte i is not 0. */
INLINE uint32_t nonzero_of_16_bytes(const void *from)
{
#if defined(X86)
    const __m128i zeros = _mm_cmpeq_epi8(_mm_loadu_si128(from), _mm_setzero_si128());
    return (uint32_t)_mm_movemask_epi8(zeros) ^ 0xffff;
#elif defined(SIMD_NEON)
    const uint8x16_t bytes = vld1q_u8(from);
    const uint8x16_t bits = vtstq_u8(bytes, bytes) & (uint8x16_t)vdupq_n_u64(0x8040201008040201);
    return vaddv_u8(vget_low_u8(bits)) | (uint32_t)vaddv_u8(vget_high_u8(bits)) << 8;
#elif defined(SIMD_WASM)
    return wasm_i8x16_bitmask((v128_t)(load_u8(from) != 0));
#else
    uint32_t bits = 0;
    for (int i = 0; i < 16; i += LANES32)
        bits |= lane_bits(load_bytes_i32((const uint8_t *)from + i) != 0) << i;
    return bits;
#endif
}

INLINE bool any_bit_set(U16 v)
{
#if defined(SIMD_NEON)
    return vmaxvq_u32((uint32x4_t)v) != 0;
#elif defined(SIMD_WASM)
    return wasm_v128_any_true((v128_t)v);
#else
    return lane_bits((I32)v != 0) != 0;
#endif
}

#endif
