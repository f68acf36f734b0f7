#include "kernels/tile/falloff.h"

/* One column of vectors, of which only y changes from row to row. */
typedef struct {
    F32 first_x2, second_x2;
    float y, row_step;
} Column;

INLINE Column column_at(const Window *window, int32_t x)
{
    const F32 first = samples_at(window, x, 0).x, second = samples_at(window, x + LANES32, 0).x;
    return (Column){first * first, second * second, window->y, window->row_step};
}

INLINE I16 nearness_in_row(const Glow *glow, const Column *column, int32_t row)
{
    const float y = column->y + (float)row * column->row_step;
    return nearness_at(glow, sqrt_f32(column->first_x2 + y * y),
                       sqrt_f32(column->second_x2 + y * y));
}

INLINE U16 plain_shape(const Glow *glow, I16 nearness, bool curved)
{
    const U16 linear = linear_falloff(nearness);
    return curved ? veiled(glow, curved_falloff(glow, linear), linear) : linear;
}

/* How far the distance to the centre is from being a straight line down a column. Its second
 * derivative is at most 1 / |x|, and at most 0.385 / |y|; inside the core it does not matter. */
INLINE float straightness(const Glow *glow, const Window *window, int32_t row)
{
    const float left = window->x, right = left + (TILE - 1) * window->step;
    const float top = window->y + (float)row * window->row_step,
                bottom = top + GLOW_ROWS * window->row_step;
    const float aside = left > -right ? left : -right,
                above = (top > -bottom ? top : -bottom) * 2.6F;
    const float core = glow->core_radius - GLOW_ROWS * window->row_step,
                farther = aside > above ? aside : above;
    return (farther > core ? farther : core) / (window->row_step * window->row_step);
}

/* Callers pass constants for the last three, so that each case gets a loop of its own. */
INLINE void add_glow_as(Glow glow, Window window, const uint16_t colour[3], const Plane *visibility,
                        Channels *darkness, rush_light_blend blend, bool curved, bool shaded)
{
    const U16 tints[3] = {splat_u16(colour[0]), splat_u16(colour[1]), splat_u16(colour[2])};
    for (int32_t x = window.area.left & -LANES16; x < window.area.right; x += LANES16) {
        const Column column = column_at(&window, x);
        I16 next = nearness_in_row(&glow, &column, window.area.top);
        for (int32_t y = window.area.top; y < window.area.bottom; y += GLOW_ROWS) {
            const float straight = straightness(&glow, &window, y);
            I16 rows[GLOW_ROWS] = {next};
            next = nearness_in_row(&glow, &column, y + GLOW_ROWS);
            rows[2] = straight >= glow.smooth_over_4 ? rows[0] + ((next - rows[0]) >> 1)
                                                     : nearness_in_row(&glow, &column, y + 2);
            if (straight >= glow.smooth_over_2) {
                rows[1] = rows[0] + ((rows[2] - rows[0]) >> 1);
                rows[3] = rows[2] + ((next - rows[2]) >> 1);
            } else {
                rows[1] = nearness_in_row(&glow, &column, y + 1);
                rows[3] = nearness_in_row(&glow, &column, y + 3);
            }
            for (int32_t row = 0; row < GLOW_ROWS; row++) {
                U16 shape = plain_shape(&glow, rows[row], curved);
                if (shaded) shape = mul_high_u16(shape, load_at(visibility, x, y + row));
                for (int c = 0; c < 3; c++) {
                    Plane *plane = &darkness->channel[c];
                    store_at(plane, x, y + row,
                             with_light((U16)held_u32((U32)load_at(plane, x, y + row)),
                                        mul_high_u16(shape, tints[c]), blend));
                }
            }
        }
    }
}

INLINE bool is_curved(const Glow *glow)
{
    return glow->veil > 0 || glow->falloff != RUSH_FALLOFF_LINEAR;
}

INLINE void add_glow_with(const Glow *glow, const Window *window, const uint16_t colour[3],
                          const Plane *visibility, Channels *darkness, rush_light_blend blend)
{
    if (is_curved(glow))
        add_glow_as(*glow, *window, colour, visibility, darkness, blend, true, visibility != NULL);
    else if (visibility)
        add_glow_as(*glow, *window, colour, visibility, darkness, blend, false, true);
    else
        add_glow_as(*glow, *window, colour, NULL, darkness, blend, false, false);
}

static void add_glow(const Glow *glow, const Window *window, const uint16_t colour[3],
                     const Plane *visibility, rush_light_blend blend, Channels *darkness)
{
    if (blend == RUSH_LIGHT_BLEND_SCREEN)
        add_glow_with(glow, window, colour, visibility, darkness, RUSH_LIGHT_BLEND_SCREEN);
    else if (blend == RUSH_LIGHT_BLEND_ADD)
        add_glow_with(glow, window, colour, visibility, darkness, RUSH_LIGHT_BLEND_ADD);
    else
        add_glow_with(glow, window, colour, visibility, darkness, RUSH_LIGHT_BLEND_MAX);
}

static void add_glow_to_knots(const Glow *shared_glow, const Window *window,
                              const uint16_t colour[3], Knots *darkness)
{
    const Glow glow = *shared_glow; /* a copy, which the stores cannot alias */
    const U16 tints[3] = {splat_u16(colour[0]), splat_u16(colour[1]), splat_u16(colour[2])};
    FOR_EACH_VECTOR (x) {
        const Column column = column_at(window, x);
        for (int32_t knot = 0; knot < KNOTS; knot++) {
            const U16 shape = plain_shape(
                &glow, nearness_in_row(&glow, &column, knot * KNOT_SPACING), is_curved(&glow));
            for (int c = 0; c < 3; c++) {
                uint16_t *at = &darkness->rows[knot][c][x];
                store_u16(at, with_light(load_u16(at), mul_high_u16(shape, tints[c]),
                                         RUSH_LIGHT_BLEND_SCREEN));
            }
        }
    }
}

static void draw_shape(const Glow *glow, const Cone *cone, const Window *window,
                       Plane *restrict shape)
{
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const Points first = samples_at(window, x, y),
                         second = samples_at(window, x + LANES32, y);
            const F32 to_first = distance_to(first), to_second = distance_to(second);
            U16 value =
                glow ? radial_shape(glow, to_first, to_second, window->step) : splat_u16(ONE);
            if (cone)
                value = exact_product(
                    value, to_fractions(within_cone(cone, first, to_first, window->step),
                                        within_cone(cone, second, to_second, window->step)));
            store_at(shape, x, y, value);
        }
}

static void draw_cookie(const Cookie *cookie, const Window *window, const Plane *mask,
                        Channels *restrict shape)
{
    for (int32_t y = window->area.top; y < window->area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            const Colours colours = cookie_shape(cookie, samples_at(window, x, y),
                                                 samples_at(window, x + LANES32, y), window->step);
            for (int c = 0; c < 3; c++)
                store_at(&shape->channel[c], x, y,
                         mask ? exact_product(colours.channel[c], load_at(mask, x, y))
                              : colours.channel[c]);
        }
}

INLINE U16 emitted(const Emission *emission, int c, int32_t x, int32_t y)
{
    U16 light = amplified(load_at(emission->shape[c], x, y), emission->gain[c]);
    if (emission->scale != ONE) light = mul_high_u16(light, splat_u16(emission->scale));
    return emission->visibility ? mul_high_u16(light, load_at(emission->visibility, x, y)) : light;
}

static void emit(const Emission *emission, Box area, Channels *light)
{
    for (int c = 0; c < 3; c++)
        for (int32_t y = area.top; y < area.bottom; y++)
            FOR_EACH_VECTOR (x) store_at(&light->channel[c], x, y, emitted(emission, c, x, y));
}

INLINE void add_emission_with(Emission emission, Box area, rush_light_blend blend,
                              Channels *darkness)
{
    for (int c = 0; c < 3; c++) {
        Plane *plane = &darkness->channel[c];
        for (int32_t y = area.top; y < area.bottom; y++)
            FOR_EACH_VECTOR (x)
                store_at(plane, x, y,
                         with_light(load_at(plane, x, y), emitted(&emission, c, x, y), blend));
    }
}

static void add_emission(const Emission *emission, Box area, rush_light_blend blend,
                         Channels *darkness)
{
    if (blend == RUSH_LIGHT_BLEND_SCREEN)
        add_emission_with(*emission, area, RUSH_LIGHT_BLEND_SCREEN, darkness);
    else if (blend == RUSH_LIGHT_BLEND_ADD)
        add_emission_with(*emission, area, RUSH_LIGHT_BLEND_ADD, darkness);
    else
        add_emission_with(*emission, area, RUSH_LIGHT_BLEND_MAX, darkness);
}

const GlowKernels KERNEL_TABLE(glow_kernels) = {
    add_glow, add_glow_to_knots, draw_shape, draw_cookie, emit, add_emission};
