/* A light's shape, taken from an image. */
#ifndef RUSH_KERNELS_COOKIE_H
#define RUSH_KERNELS_COOKIE_H

#include "kernels/tile/falloff.h"

INLINE Taps cookie_taps(F32 at, int32_t size) { return clamped_taps(at * (float)size, size); }

/* False if it is turned, or so shrunk that there are more rows of texels than of pixels. */
static bool draw_upright_cookie(const Cookie *cookie, const Window *window,
                                Channels *restrict shape)
{
    const Placement *place = &cookie->place;
    if (place->u[1] != 0 || place->v[1] <= 0 ||
        place->v[1] * window->row_step * (float)cookie->height > 1)
        return false;
    const float samples = samples_along(place->u, window->step);
    RowMix mix;
    for (int32_t y = 0; y < TILE; y += LANES32) {
        const F32 v =
            placed(place->v, (Points){splat_f32(0), window->y + to_f32(lane_numbers_i32() + y) *
                                                                    window->row_step});
        set_row_mix(&mix, y, cookie_taps(v, cookie->height), share_within(v, samples));
    }
    const int32_t first_row = mix.first[window->area.top],
                  count = mix.second[window->area.bottom - 1] - first_row + 1;
    Colours rows[TILE + 2];
    if (count > (int32_t)COUNT_OF(rows)) return false;
    FOR_EACH_VECTOR (x) {
        const F32 u[2] = {placed(place->u, samples_at(window, x, 0)),
                          placed(place->u, samples_at(window, x + LANES32, 0))};
        const Columns columns[2] = {columns_of(cookie_taps(u[0], cookie->width)),
                                    columns_of(cookie_taps(u[1], cookie->width))};
        const U16 within = to_fractions(share_within(u[0], samples), share_within(u[1], samples));
        for (int32_t i = 0; i < count; i++) {
            const uint32_t *texels = cookie->texels + (first_row + i) * cookie->width;
            const Colours colours =
                colours_of(resample_row(texels, &columns[0]), resample_row(texels, &columns[1]));
            for (int c = 0; c < 3; c++)
                rows[i].channel[c] = mul_high_u16(colours.channel[c], within);
        }
        mix_rows(rows, first_row, &mix, window->area, x, shape);
    }
    return true;
}

/* The same as sample_bilinear(), for taps that run one way over at most `rows` rows and a vector of
 * columns. Shuffling each row is quicker than gathering. */
INLINE Pixels sample_nearby(const Cookie *cookie, Taps x, Taps y, int32_t rows)
{
    const int32_t left = min_int(x.first[0], x.first[LANES32 - 1]),
                  top = min_int(y.first[0], y.first[LANES32 - 1]);
    Pixels upper[2] = {{0}}, lower[2] = {{0}};
    for (int32_t row = top; row < top + rows; row++) {
        const uint32_t *texels =
            cookie->texels + min_int(row, cookie->height - 1) * cookie->width + left;
        for (int side = 0; side < 2; side++) {
            const Pixels found = gather_nearby_u32(texels, (side ? x.second : x.first) - left);
            upper[side] = select_u32(y.first == row, found, upper[side]);
            lower[side] = select_u32(y.second == row, found, lower[side]);
        }
    }
    return mix_pixels(mix_pixels(upper[0], upper[1], x.weight),
                      mix_pixels(lower[0], lower[1], x.weight), y.weight);
}

/* The texels that a vector of samples can touch along one side of the cookie. */
INLINE int32_t texels_touched(const float row[3], float step, int32_t size)
{
    return (int32_t)min(__builtin_fabsf(row[0]) * step * (float)size * (LANES32 - 1) + 3.1,
                        INT16_MAX);
}

/* In three short loops, which keep more of the CPU busy than one long one. */
static void draw_turned_cookie(Cookie cookie, Window window, Channels *restrict shape)
{
    enum { MOST_ROWS = 7 };
    const int32_t rows = texels_touched(cookie.place.v, window.step, cookie.height);
    const bool nearby =
        rows <= MOST_ROWS && texels_touched(cookie.place.u, window.step, cookie.width) <= LANES32;
    const float samples = samples_along(cookie.place.u, window.step);
    const int32_t top = window.area.top, bottom = window.area.bottom;
    TilePixels pixels;
    Plane within;
    for (int32_t x = 0; x < TILE; x += LANES32) {
        const Box inked = inked_rows(&cookie.place, (Extent){0, 0, 1, 1}, &window, x, window.area);
        for (int32_t y = top; y < bottom; y++) store_words_i32(&within.rows[y][x], splat_i32(0));
        for (int32_t y = top; y < bottom; y++) store_u32(&pixels.rows[y][x], splat_u32(0));
        Taps across[TILE], down[TILE];
        for (int32_t y = inked.top; y < inked.bottom; y++) {
            const Points p = samples_at(&window, x, y);
            const F32 u = placed(cookie.place.u, p), v = placed(cookie.place.v, p);
            across[y] = cookie_taps(u, cookie.width);
            down[y] = cookie_taps(v, cookie.height);
            store_words_i32(&within.rows[y][x], truncate_f32(share_within(u, samples) *
                                                             share_within(v, samples) * ONE));
        }
        for (int32_t y = inked.top; y < inked.bottom; y++)
            store_u32(&pixels.rows[y][x], nearby ? sample_nearby(&cookie, across[y], down[y], rows)
                                                 : sample_bilinear(cookie.texels, cookie.width * 4,
                                                                   across[y], down[y]));
    }
    for (int32_t y = top; y < bottom; y++)
        FOR_EACH_VECTOR (x) {
            const Colours colours =
                colours_of(load_u32(&pixels.rows[y][x]), load_u32(&pixels.rows[y][x + LANES32]));
            for (int c = 0; c < 3; c++)
                store_at(&shape->channel[c], x, y,
                         mul_high_u16(colours.channel[c], load_at(&within, x, y)));
        }
}

static void draw_cookie(const Cookie *cookie, const Window *window, Channels *restrict shape)
{
    if (!draw_upright_cookie(cookie, window, shape)) draw_turned_cookie(*cookie, *window, shape);
}

#endif
