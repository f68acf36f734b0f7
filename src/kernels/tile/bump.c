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

/* 5 F, where F = (2.244 mean)^1.788. A fit, within 0.03 of a band's width. */
INLINE F32 five_times_brightness(F32 mean)
{
    return mean * (0.93541F + mean * (26.98636F + mean * (-10.34819F + mean * 3.66770F)));
}

/* In tenths, of a number in tenths. */
INLINE F32 band(F32 tenths) { return to_f32(truncate_f32(clamp_f32(tenths - 1, 0, 10))); }

/* The paint's alpha in 4096ths: over 0 for a highlight, whose A it is, and under 0 for a shade. */
enum { OPAQUE = 1 << 12 };

INLINE I32 band_alpha(const BandLight *light, const Relief *relief, Points p, I32 sum, int32_t x,
                      int32_t y)
{
    const float level = 0.95782629F, down = 0.28734789F; /* unit(1, 0.3) */
    const F32 distance = sqrt_f32(p.x * p.x + p.y * p.y + 1e-10F);
    const F32 q =
        relief_at(relief, Z, x, y) * down -
        (relief_at(relief, X, x, y) * p.x + relief_at(relief, Y, x, y) * p.y) * (level / distance);
    const F32 five_f = five_times_brightness(to_f32(sum) * (1.0F / (3 * ONE)));
    const F32 shade = band((1 - q) * five_f * light->shadow_alpha);

    const F32 ring = distance * (5 / light->radius) - 1, aim = q * 10 - 10.6F,
              facing = (1 + q) * five_f;
    const F32 m = relief_at(relief, SHINE, x, y) * (1 - aim * aim) *
                  max_f32(11.9F - 11.9F * ring * ring, splat_f32(0));
    const F32 plain = band(facing * light->highlight_alpha);
    const F32 highlight = clamp_f32(plain + (band(facing) - plain) * m, 0, 79);
    return truncate_f32((F32)((q >= 0.849F) & (I32)highlight) * (OPAQUE / 10.0F) + 0.5F) -
           truncate_f32((F32)((q <= 0.121F) & (I32)shade) * (OPAQUE / 10.0F) + 0.5F);
}

/* From 4096ths to a fraction, saturating. */
INLINE U16 widened(U16 alpha)
{
    return add_sat_u16(min_u16(alpha, splat_u16(OPAQUE - 1)) << 4, alpha >> 8);
}

static void paint_bands(const BandLight *shared_light, const Relief *relief,
                        const Window *shared_window, const Channels *light, const Plane *chosen,
                        Paint *restrict paint)
{
    const BandLight band_light = *shared_light;
    const Window window = *shared_window;
    const Plane *v = light->channel;
    /* Two short loops keep more of the CPU busy than one long one. */
    Plane alphas;
    for (int32_t y = window.area.top; y < window.area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            I32 halves[2];
            for (int32_t half = 0, at = x; half < 2; half++, at += LANES32) {
                const I32 sum = load_words_i32(&v[0].rows[y][at]) +
                                load_words_i32(&v[1].rows[y][at]) +
                                load_words_i32(&v[2].rows[y][at]);
                halves[half] =
                    band_alpha(&band_light, relief, samples_at(&window, at, y), sum, at, y);
            }
            store_at(&alphas, x, y, (U16)narrow_i32(halves[0], halves[1]));
        }
    for (int32_t y = window.area.top; y < window.area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const I16 alpha = (I16)(load_at(&alphas, x, y) & load_at(chosen, x, y));
            const U16 highlight = (U16)max_i16(alpha, splat_i16(0)),
                      cover = widened((U16)max_i16(alpha, -alpha));
            for (int c = 0; c < 4; c++) {
                Plane *plane = c < 3 ? &paint->darkness.channel[c] : &paint->alpha;
                const U16 colour =
                    c < 3 ? widened(mul_high_u16(highlight, splat_u16(band_light.highlight[c])))
                          : splat_u16(0);
                const U16 below = load_at(plane, x, y);
                store_at(
                    plane, x, y,
                    add_sat_u16(sub_sat_u16(cover, colour), below - mul_high_u16(below, cover)));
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
