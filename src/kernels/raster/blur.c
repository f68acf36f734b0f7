#include "kernels/raster/blur.h"

#include "simd/lanes.h"

/* The compiler vectorises the plain loops. */
static void widen(const uint8_t *restrict bytes, uint16_t *restrict words, int32_t count)
{
    for (int32_t x = 0; x < count; x++) words[x] = (uint16_t)(bytes[x] << 7);
}

static void narrow(const uint16_t *restrict words, uint8_t *restrict bytes, int32_t count)
{
    for (int32_t x = 0; x < count; x++) bytes[x] = (uint8_t)((uint16_t)(words[x] + 64) >> 7);
}

static void accumulate(const uint8_t *restrict bytes, uint32_t *restrict sums, int32_t count)
{
    for (int32_t x = 0; x < count; x++) sums[x] += bytes[x];
}

static void convolve(const BlurWeights *blur, const uint16_t *const *middle, uint16_t *mixed,
                     int32_t count)
{
    const int32_t radius = blur->radius;
    for (int32_t x = 0; x < count; x += BLUR_STRIP) {
        enum { VECTORS = BLUR_STRIP / LANES16 };
        U16 sums[VECTORS];
        for (int v = 0; v < VECTORS; v++)
            sums[v] = splat_u16((uint16_t)(radius / 2)); /* products round down */
        for (int32_t i = 0; i <= radius; i++) {
            const uint16_t *before = middle[-i] + x, *after = middle[i] + x;
            for (int v = 0; v < VECTORS; v++)
                sums[v] +=
                    mul_high_u16(load_u16(before + v * LANES16) + load_u16(after + v * LANES16),
                                 splat_u16(blur->weights[i]));
        }
        for (int v = 0; v < VECTORS; v++) store_u16(mixed + x + v * LANES16, sums[v]);
    }
}

const BlurKernels KERNEL_TABLE(blur_kernels) = {widen, convolve, narrow, accumulate};
