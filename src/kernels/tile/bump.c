#include "kernels/tile/bump.h"

#include "kernels/pixel.h"
#include "kernels/tile/fractions.h"

enum { X, Y, Z, SHINE };

static const uint16_t LEAST_WEIGHT = ONE / 100;

INLINE F32 channel_of(Pixels p, int c) { return to_f32((I32)(p >> 8 * c & 255)); }

INLINE Pixels straight_at(const TilePixels *tile, int32_t x, int32_t y)
{
    const Pixels p = load_u32(&tile->rows[y][x]);
    return lane_bits((I32)(p < ALPHA_BITS)) ? unpremultiply(p) : p;
}

/* Art has either 127 or 128 for level, and both must leave a light unchanged. */
INLINE F32 tilt_of(F32 channel) { return channel - clamp_f32(channel, 127, 128); }

static void read_maps(const TilePixels *normals, const TilePixels *speculars, const Plane *ground,
                      float specular_alpha, Box area, Relief *restrict relief)
{
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = 0; x < TILE; x += LANES32) {
            const Pixels normal = straight_at(normals, x, y);
            F32 n[3];
            if (ground) {
                const F32 level = select_f32(load_words_i32(&ground->rows[y][x]) > LEAST_WEIGHT,
                                             splat_f32(0.5F * 255), splat_f32(0.7F * 255));
                for (int c = X; c <= Z; c++)
                    n[c] = channel_of(normal, c) - (c == Z ? level : splat_f32(0.5F * 255));
            } else {
                const Pixels mapped = select_u32(normal == 0, splat_u32(0xff7f7f), normal);
                for (int c = X; c <= Z; c++) n[c] = tilt_of(channel_of(mapped, c));
            }
            const F32 scale = 1 / sqrt_f32(n[X] * n[X] + n[Y] * n[Y] + n[Z] * n[Z] + 1e-10F);
            for (int c = X; c <= Z; c++) store_f32(&relief->rows[y][c][x], n[c] * scale);
            store_f32(&relief->rows[y][SHINE][x],
                      channel_of(straight_at(speculars, x, y), 0) * (specular_alpha / 255));
        }
}

INLINE F32 relief_at(const Relief *relief, int part, int32_t x, int32_t y)
{
    return load_f32(&relief->rows[y][part][x]);
}

/* base^1.788 for a base from 0.001 to 3, to 2 parts in 10,000. */
INLINE F32 brightness_curve(F32 base)
{
    const I32 bits = (I32)base;
    const F32 m = (F32)((bits & 0x7fffff) | 0x3f800000) - 1;
    const F32 log2 = to_f32((bits >> 23) - 127) +
                     m * (1.4386380F + m * (-0.6777433F + m * (0.3218797F - m * 0.0828607F)));
    const F32 power = log2 * 1.788F + 127;
    const I32 whole = truncate_f32(power);
    const F32 f = power - to_f32(whole);
    return (F32)(whole << 23) * (1 + f * (0.6955020F + f * (0.2262698F + f * 0.0780240F)));
}

/* `tenths` is 10 x. */
INLINE F32 band(F32 tenths) { return to_f32(truncate_f32(clamp_f32(tenths - 1, 0, 10))) * 0.1F; }

typedef struct {
    F32 q, distance;
    I32 painted;
} Incidence;

INLINE Incidence incidence_at(const Relief *relief, const Window *window, int32_t x, int32_t y)
{
    const float level = 0.95782629F, down = 0.28734789F; /* unit(1, 0.3) */
    const Points p = samples_at(window, x, y);
    const F32 distance = sqrt_f32(p.x * p.x + p.y * p.y + 1e-20F);
    const F32 q =
        relief_at(relief, Z, x, y) * down -
        (relief_at(relief, X, x, y) * p.x + relief_at(relief, Y, x, y) * p.y) * level / distance;
    return (Incidence){q, distance, (q <= 0.121F) | (q >= 0.849F)};
}

/* A for a highlight, or the alpha of a shade. */
INLINE F32 band_alpha(const BandLight *light, Incidence at, F32 shine, F32 mean)
{
    const F32 q = at.q, five_f = 5 * brightness_curve(2.244F * mean + 1e-3F * 1e-3F);
    const F32 shade = band((1 - q) * five_f * light->shadow_alpha);
    if (lane_bits(q >= 0.849F) == 0) return (F32)(at.painted & (I32)shade);

    const F32 ring = at.distance * (5 / light->radius) - 1, aim = (q - 1.06F) * 10;
    const F32 m = shine * (1 - aim * aim) * max_f32(11.9F * (1 - ring * ring), splat_f32(0));
    const F32 plain = band((1 + q) * five_f * light->highlight_alpha);
    const F32 highlight = plain + (band((1 + q) * five_f) - plain) * m;
    return (F32)(at.painted & (I32)select_f32(q > 0.5F, highlight, shade));
}

INLINE void paint_over(Plane *plane, int32_t x, int32_t y, U16 value, U16 alpha)
{
    store_at(plane, x, y,
             add_sat_u16(value, exact_product(load_at(plane, x, y), complement(alpha))));
}

static void paint_bands(const BandLight *band_light, const Relief *relief, const Window *window,
                        const Channels *light, const Plane *chosen, Paint *restrict paint)
{
    const Plane *v = light->channel;
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const U16 brightest =
                max_u16(load_at(&v[0], x, y), max_u16(load_at(&v[1], x, y), load_at(&v[2], x, y)));
            const U16 wanted = (U16)(brightest > LEAST_WEIGHT) & load_at(chosen, x, y);
            if (!any_bit_set(wanted)) continue;
            F32 alpha[2], highlight[2];
            for (int32_t half = 0, at = x; half < 2; half++, at += LANES32) {
                const Incidence incidence = incidence_at(relief, window, at, y);
                const F32 mean =
                    to_f32(load_words_i32(&v[0].rows[y][at]) + load_words_i32(&v[1].rows[y][at]) +
                           load_words_i32(&v[2].rows[y][at])) *
                    (1.0F / (3 * ONE));
                alpha[half] =
                    lane_bits(incidence.painted)
                        ? band_alpha(band_light, incidence, relief_at(relief, SHINE, at, y), mean)
                        : splat_f32(0);
                highlight[half] = (F32)((incidence.q > 0.5F) & (I32)alpha[half]);
            }
            const U16 cover =
                to_fractions(clamp_f32(alpha[0], 0, 1), clamp_f32(alpha[1], 0, 1)) & wanted;
            if (!any_bit_set(cover)) continue;
            paint_over(&paint->alpha, x, y, cover, cover);
            for (int c = 0; c < 3; c++) {
                const float k = band_light->highlight[c];
                const U16 colour = to_fractions(clamp_f32(highlight[0] * k, 0, 1),
                                                clamp_f32(highlight[1] * k, 0, 1));
                paint_over(&paint->darkness.channel[c], x, y, sub_sat_u16(cover, colour), cover);
            }
        }
}

/* N.L as a share of what a level surface would get, plus Blinn's specular with an exponent of 32.
 */
INLINE F32 smooth_gain(const SmoothLight *source, const Relief *relief, const Window *window,
                       int32_t x, int32_t y)
{
    const Points p = samples_at(window, x, y);
    const F32 lx = source->parallel ? splat_f32(source->towards[0]) : p.x * (-1 / source->height);
    const F32 ly = source->parallel ? splat_f32(source->towards[1]) : p.y * (-1 / source->height);
    const F32 nz = relief_at(relief, Z, x, y), shine = relief_at(relief, SHINE, x, y);
    const F32 diffuse = max_f32(
        relief_at(relief, X, x, y) * lx + relief_at(relief, Y, x, y) * ly + nz, splat_f32(0));
    if (lane_bits(shine > 0) == 0) return diffuse;

    /* With L = (lx, ly, 1), the halfway vector is L + (0, 0, |L|). */
    const F32 size = sqrt_f32(lx * lx + ly * ly + 1), along = diffuse + nz * size;
    F32 specular = max_f32(along * along / (2 * size * (size + 1)), splat_f32(0.1F));
    for (int squaring = 0; squaring < 4; squaring++) specular *= specular;
    return diffuse + (F32)((diffuse > 0) & (I32)(shine * specular));
}

static void shade_smoothly(const SmoothLight *source, const Relief *relief, const Window *window,
                           Channels *restrict light)
{
    enum { UNIT = 1 << 11 }; /* of the gain, which is at most 16 */
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const F32 first = min_f32(smooth_gain(source, relief, window, x, y), splat_f32(16));
            const F32 second =
                min_f32(smooth_gain(source, relief, window, x + LANES32, y), splat_f32(16));
            const U16 gain = (U16)narrow_i32(truncate_f32(first * UNIT + 0.5F),
                                             truncate_f32(second * UNIT + 0.5F));
            for (int c = 0; c < 3; c++) {
                const U16 v = load_at(&light->channel[c], x, y), high = mul_high_u16(v, gain);
                store_at(&light->channel[c], x, y,
                         (high << 5 | (v * gain) >> 11) | (U16)(high >= UNIT));
            }
        }
}

static void choose_layers(const Plane weights[3], Plane chosen[3])
{
    for (int32_t y = 0; y < TILE; y++)
        FOR_EACH_VECTOR (x) {
            U16 taken = {0};
            for (int layer = 0; layer < 3; layer++) {
                const U16 heavy = (U16)(load_at(&weights[layer], x, y) > LEAST_WEIGHT);
                store_at(&chosen[layer], x, y, heavy & ~taken);
                taken |= heavy;
            }
        }
}

const BumpKernels KERNEL_TABLE(bump_kernels) = {read_maps, paint_bands, shade_smoothly,
                                                choose_layers};
