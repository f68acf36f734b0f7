#include "kernels/tile/bump.h"

#include "kernels/pixel.h"
#include "kernels/tile/fractions.h"

enum { X, Y, Z };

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
                      Relief *restrict relief)
{
    for (int32_t y = 0; y < TILE; y++)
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
            store_words_i32(&relief->shine.rows[y][x],
                            (I32)(straight_at(speculars, x, y) & 255) * 257);
        }
}

INLINE F32 relief_at(const Relief *relief, int part, int32_t x, int32_t y)
{
    return load_f32(&relief->rows[y][part][x]);
}

/* The banded style goes in three short loops, which keep more of the CPU busy than one long one.
 * It is in fixed point: Qn is in units of 2^-n. */

#define Q14(number) ((int16_t)((number) * (1 << 14)))

typedef struct {
    Plane q;    /* Q14 */
    Plane ring; /* 5 |p - L| / r - 1, in Q15, saturated */
} Incidence;

static void find_incidence(float radius, const Relief *relief, const Window *window,
                           Incidence *restrict incidence)
{
    const float level = 0.95782629F * 16382,
                down = 0.28734789F * 16382; /* unit(1, 0.3), just short of Q14's 1 */
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            I32 q[2], ring[2];
            for (int32_t half = 0, at = x; half < 2; half++, at += LANES32) {
                const Points p = samples_at(window, at, y);
                const F32 distance = sqrt_f32(p.x * p.x + (p.y * p.y + 1e-10F));
                const F32 outward =
                    relief_at(relief, X, at, y) * p.x + relief_at(relief, Y, at, y) * p.y;
                q[half] =
                    truncate_f32(relief_at(relief, Z, at, y) * down - outward * level / distance);
                ring[half] = truncate_f32(
                    min_f32(distance * (5 * 32767 / radius) - 32767, splat_f32(32767)));
            }
            store_at(&incidence->q, x, y, (U16)narrow_i32(q[0], q[1]));
            store_at(&incidence->ring, x, y, (U16)narrow_i32(ring[0], ring[1]));
        }
}

/* 5 F in Q11, where F = (2.244 mean)^1.788. The fit is within 0.03 of a band's width. */
INLINE U16 five_times_brightness(U16 mean)
{
    return mul_high_u16(
        mean,
        1916 + mul_high_u16(
                   mean, 55268 - mul_high_u16(mean, 21193 - mul_high_u16(mean, splat_u16(7511)))));
}

/* A whole number of tenths, from tenths in Q10 times a factor in Q12. */
INLINE I16 band(U16 tenths, U16 factor)
{
    return clamp_i16((I16)(mul_high_u16(tenths, factor) >> 6) - 1, 0, 10);
}

/* m in Q7, kept within what can make a difference. */
INLINE I16 specular_mix(I16 q, I16 ring, U16 shine, uint16_t specular_alpha)
{
    /* 1 - ((q - 1.06) / 0.1)^2 is 100 (0.01 - (q - 1.06)^2), and only q from 0.849 up is used. */
    const I16 aim = (max_i16(q, splat_i16(Q14(0.84))) - Q14(1.06)) * 8;
    const I16 lobe =
        (int16_t)(0.64 * (1 << 13)) - mul_fraction_i16(aim, aim); /* 0.64 of it, in Q13 */
    const U16 in_ring = (U16)(32767 - mul_fraction_i16(ring, ring));
    const U16 strength =
        mul_high_u16(mul_high_u16(in_ring, shine), splat_u16(specular_alpha));       /* Q11 */
    const I16 product = clamp_i16(mul_fraction_i16(lobe, (I16)strength), -680, 680); /* Q9 */
    return mul_fraction_i16(product * 16, splat_i16((int16_t)(11.9 / 0.64 / 64 * 32768)));
}

/* The paint's alpha: over 0 for a highlight, whose A it is, and under 0 for a shade. */
enum { OPAQUE = 10 << 7 };

static void find_alphas(const BandLight *band_light, const Relief *relief,
                        const Incidence *incidence, const Channels *light, Box area,
                        Plane *restrict alphas)
{
    const U16 shadow_alpha = splat_u16(band_light->shadow_alpha),
              highlight_alpha = splat_u16(band_light->highlight_alpha);
    for (int32_t y = area.top; y < area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            U16 mean = {0};
            for (int c = 0; c < 3; c++)
                mean += mul_high_u16(load_at(&light->channel[c], x, y), splat_u16(ONE / 3));
            const U16 five_f = five_times_brightness(mean);
            const I16 q = (I16)load_at(&incidence->q, x, y);
            const U16 away = mul_high_u16(((U16)(16383 - q) << 1), five_f),
                      towards = mul_high_u16((U16)(16383 + q) << 1, five_f);

            const I16 plain = band(towards, highlight_alpha),
                      m = specular_mix(q, (I16)load_at(&incidence->ring, x, y),
                                       load_at(&relief->shine, x, y), band_light->specular_alpha);
            const I16 highlight =
                max_i16(add_sat_i16(plain << 7, (band(towards, splat_u16(1 << 12)) - plain) * m),
                        splat_i16(0));
            const I16 shade = band(away, shadow_alpha) << 7;
            store_at(alphas, x, y,
                     (U16)(((q >= Q14(0.849)) & highlight) - ((q <= Q14(0.121)) & shade)));
        }
}

/* From the paint's alpha to a fraction, saturating. */
INLINE U16 widened(U16 alpha)
{
    return add_sat_u16(min_u16(alpha, splat_u16(OPAQUE)) * (ONE / OPAQUE), alpha >> 2);
}

static void paint_bands(const BandLight *band_light, const Relief *relief, const Window *window,
                        const Channels *light, const Plane *chosen, Paint *restrict paint)
{
    Incidence incidence;
    Plane alphas;
    find_incidence(band_light->radius, relief, window, &incidence);
    find_alphas(band_light, relief, &incidence, light, window->area, &alphas);
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const I16 alpha = (I16)(load_at(&alphas, x, y) & load_at(chosen, x, y));
            const U16 highlight = (U16)max_i16(alpha, splat_i16(0)),
                      cover = widened((U16)max_i16(alpha, -alpha));
            for (int c = 0; c < 4; c++) {
                Plane *plane = c < 3 ? &paint->darkness.channel[c] : &paint->alpha;
                const U16 colour =
                    c < 3 ? widened(mul_high_u16(highlight, splat_u16(band_light->highlight[c])))
                          : splat_u16(0);
                const U16 below = load_at(plane, x, y);
                store_at(
                    plane, x, y,
                    add_sat_u16(sub_sat_u16(cover, colour), below - mul_high_u16(below, cover)));
            }
        }
}

/* N.L as a share of what a level surface would get, plus Blinn's specular with an
 * exponent of 32. */
INLINE F32 smooth_gain(const SmoothLight *source, const Relief *relief, const Window *window,
                       int32_t x, int32_t y)
{
    const Points p = samples_at(window, x, y);
    const F32 lx = source->parallel ? splat_f32(source->towards[0]) : p.x * (-1 / source->height);
    const F32 ly = source->parallel ? splat_f32(source->towards[1]) : p.y * (-1 / source->height);
    const F32 nz = relief_at(relief, Z, x, y),
              shine = floats_at(&relief->shine, x, y) * source->specular_alpha;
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
