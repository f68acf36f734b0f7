#include "kernels/tile/cone.h"
#include "kernels/tile/cookie.h"

/* Distances are scaled to units of nearness before they are squared, which shortens the path from
 * the square root to the result. Near the disc, that cannot overflow. */
typedef struct {
    F32 x2[2]; /* in the order that pack_unordered() puts right */
    float centre;
} Column;

INLINE Column column_at(const Glow *glow, const Window *window, int32_t x)
{
    const U32Pair columns = unpack_unordered((U16)lane_numbers_i16() + (uint16_t)x, splat_u16(0));
    const F32 first =
                  (window->x + to_f32((I32)columns.first) * window->step) * (glow->slope * AT_CORE),
              second = (window->x + to_f32((I32)columns.second) * window->step) *
                       (glow->slope * AT_CORE);
    return (Column){{first * first, second * second}, glow->centre * AT_CORE};
}

/* Of 16 rows, `spacing` apart. */
INLINE void square_rows(const Glow *glow, const Window *window, float first, float spacing,
                        float y2[16])
{
    for (int32_t i = 0; i < 16; i += LANES32) {
        const F32 y =
            (window->y + (to_f32(lane_numbers_i32() + i) * spacing + first) * window->row_step) *
            (glow->slope * AT_CORE);
        store_f32(y2 + i, y * y);
    }
}

INLINE I16 nearness_in(const Column *column, float y2)
{
    return pack_unordered(truncate_f32(column->centre - sqrt_f32(column->x2[0] + y2)),
                          truncate_f32(column->centre - sqrt_f32(column->x2[1] + y2)));
}

INLINE U16 plain_shape(const Glow *glow, I16 nearness, bool curved)
{
    const U16 linear = linear_falloff(nearness);
    return curved ? veiled(glow, curved_falloff(glow, linear), linear) : linear;
}

/* Light is added to darkness by one of the blends, or stored as it is. */
typedef enum {
    SCREEN = RUSH_LIGHT_BLEND_SCREEN,
    ADD = RUSH_LIGHT_BLEND_ADD,
    MAX = RUSH_LIGHT_BLEND_MAX,
    STORE
} Use;

INLINE void use_light(uint16_t *at, U16 light, Use use)
{
    store_u16(at, use == STORE
                      ? light
                      : with_light((U16)held_u32(load_u32(at)), light, (rush_light_blend)use));
}

INLINE bool is_curved(const Glow *glow) { return (glow->veil | glow->falloff) != 0; }

/* A group's rows are drawn along the line through the middles of its two halves. */
typedef struct {
    I16 upper, lower;
} Middles;

INLINE Middles middles_of(const Column *column, const float y2[16], int32_t top)
{
    return (Middles){nearness_in(column, y2[top >> 1]), nearness_in(column, y2[(top >> 1) + 1])};
}

INLINE void compute_rows(const PlainGlow *plain, const Column *column, int32_t top,
                         I16 rows[GLOW_ROWS])
{
    for (int32_t row = 0; row < GLOW_ROWS; row++) {
        const float y = (plain->window.y + (float)(top + row) * plain->window.row_step) *
                        (plain->glow->slope * AT_CORE);
        rows[row] = nearness_in(column, y * y);
    }
}

/* A column of vectors, with its first group's square roots taken. */
typedef struct {
    Column column;
    Middles first;
} Start;

/* Callers pass constants for the last three, so that each case gets a loop of its own. */
INLINE void draw_column(const PlainGlow *plain, const float *y2, Start start, int32_t x,
                        Channels *restrict out, Use use, bool curved, bool shaded)
{
    const Glow glow = *plain->glow;
    const U16 tints[3] = {splat_u16(plain->colour[0]), splat_u16(plain->colour[1]),
                          splat_u16(plain->colour[2])};
    const int32_t bottom = plain->window.area.bottom, sharp_top = plain->sharp_top,
                  sharp_rows = plain->sharp_bottom - sharp_top;
    Middles at = start.first;
    for (int32_t y = plain->window.area.top; y < bottom; y += GLOW_ROWS) {
        const I16 half_step = (at.lower - at.upper) >> 2;
        I16 rows[GLOW_ROWS] = {add_sat_i16(at.upper, -half_step), at.upper + half_step,
                               at.lower - half_step, add_sat_i16(at.lower, half_step)};
        if ((uint32_t)(y - sharp_top) < (uint32_t)sharp_rows)
            compute_rows(plain, &start.column, y, rows);
        /* Square roots are started a group ahead, since they take as long as the rest of it. */
        if (y + GLOW_ROWS < bottom) at = middles_of(&start.column, y2, y + GLOW_ROWS);
#pragma GCC unroll 4
        for (int32_t row = 0; row < GLOW_ROWS; row++) {
            U16 shape = plain_shape(&glow, rows[row], curved);
            if (shaded) shape = mul_high_u16(shape, load_at(plain->visibility, x, y + row));
            for (int c = 0; c < 3; c++)
                use_light(&out->channel[c].rows[y + row][x], mul_high_u16(shape, tints[c]), use);
        }
    }
}

/* A narrow vector can pass over the columns that a glow would add nothing to. */
INLINE bool needs_column(const Window *window, int32_t x, Use use)
{
    return VECTOR_BYTES == 2 * TILE || use == STORE ||
           (x < window->area.right && x + LANES16 > window->area.left);
}

INLINE void draw_glows(const PlainGlow *glows, int32_t count, Use use, Channels *restrict out)
{
    _Alignas(CACHE_LINE) float y2[GLOW_BATCH][16];
    for (int32_t i = 0; i < count; i++)
        square_rows(glows[i].glow, &glows[i].window, 0.5F, 2, y2[i]);
    FOR_EACH_VECTOR (x) {
        Start starts[GLOW_BATCH];
        for (int32_t i = 0; i < count; i++) {
            if (!needs_column(&glows[i].window, x, use)) continue;
            const Column column = column_at(glows[i].glow, &glows[i].window, x);
            starts[i] = (Start){column, middles_of(&column, y2[i], glows[i].window.area.top)};
        }
        for (int32_t i = 0; i < count; i++) {
            const PlainGlow *plain = &glows[i];
            if (!needs_column(&plain->window, x, use)) continue;
            if (is_curved(plain->glow))
                draw_column(plain, y2[i], starts[i], x, out, use, true, plain->visibility != NULL);
            else if (plain->visibility)
                draw_column(plain, y2[i], starts[i], x, out, use, false, true);
            else
                draw_column(plain, y2[i], starts[i], x, out, use, false, false);
        }
    }
}

static void emit_glow(const PlainGlow *glow, Channels *restrict light)
{
    draw_glows(glow, 1, STORE, light);
}

static void add_glows(const PlainGlow *glows, int32_t count, rush_light_blend blend,
                      Channels *restrict darkness)
{
    if (blend == RUSH_LIGHT_BLEND_SCREEN)
        draw_glows(glows, count, SCREEN, darkness);
    else if (blend == RUSH_LIGHT_BLEND_ADD)
        draw_glows(glows, count, ADD, darkness);
    else
        draw_glows(glows, count, MAX, darkness);
}

static void add_glows_to_knots(const PlainGlow *glows, int32_t count, Knots *restrict darkness)
{
    _Alignas(CACHE_LINE) float y2[GLOW_BATCH][16];
    for (int32_t i = 0; i < count; i++)
        square_rows(glows[i].glow, &glows[i].window, 0, KNOT_SPACING, y2[i]);
    FOR_EACH_VECTOR (x)
        for (int32_t i = 0; i < count; i++) {
            const Glow *glow = glows[i].glow;
            const Column column = column_at(glow, &glows[i].window, x);
            I16 nearness[KNOTS];
            for (int32_t knot = 0; knot < KNOTS; knot++)
                nearness[knot] = nearness_in(&column, y2[i][knot]);
            for (int32_t knot = 0; knot < KNOTS; knot++) {
                const U16 shape = plain_shape(glow, nearness[knot], is_curved(glow));
                for (int c = 0; c < 3; c++)
                    use_light(&darkness->rows[knot][c][x],
                              mul_high_u16(shape, splat_u16(glows[i].colour[c])), SCREEN);
            }
        }
}

static void draw_shape(const Glow *glow, const Window *window, Plane *restrict shape)
{
    const Window w = *window;
    FOR_EACH_VECTOR (x) {
        const F32 columns[2] = {samples_at(&w, x, 0).x, samples_at(&w, x + LANES32, 0).x};
        for (int32_t y = w.area.top; y < w.area.bottom; y++) {
            const F32 row = splat_f32(w.y + (float)y * w.row_step);
            store_at(shape, x, y,
                     radial_shape(glow, distance_to((Points){columns[0], row}),
                                  distance_to((Points){columns[1], row}), w.step));
        }
    }
}

/* Callers pass constants for the last three, so that each case gets a loop of its own. */
INLINE void emit_channel(const Emission *emission, int c, Box area, Plane *out, Use use,
                         bool saturates, bool shaded)
{
    const Plane *shape = emission->shape[c], *visibility = emission->visibility;
    const uint32_t gain = emission->gain[c];
    const uint16_t scale = emission->scale;
    const U16 factor = splat_u16((uint16_t)((gain < ONE ? gain : ONE) * (scale + 1U) >> 16));
    for (int32_t y = area.top; y < area.bottom; y++)
        FOR_EACH_VECTOR (x) {
            U16 light = mul_high_u16(
                saturates ? amplified(load_at(shape, x, y), gain) : load_at(shape, x, y), factor);
            if (shaded) light = mul_high_u16(light, load_at(visibility, x, y));
            use_light(&out->rows[y][x], light, use);
        }
}

INLINE void emit_as(const Emission *emission, Box area, Use use, Channels *out)
{
    for (int c = 0; c < 3; c++) {
        if (emission->gain[c] > ONE + 1)
            emit_channel(emission, c, area, &out->channel[c], use, true,
                         emission->visibility != NULL);
        else if (emission->visibility)
            emit_channel(emission, c, area, &out->channel[c], use, false, true);
        else
            emit_channel(emission, c, area, &out->channel[c], use, false, false);
    }
}

static void emit(const Emission *emission, Box area, Channels *light)
{
    emit_as(emission, area, STORE, light);
}

static void add_emission(const Emission *emission, Box area, rush_light_blend blend,
                         Channels *darkness)
{
    if (blend == RUSH_LIGHT_BLEND_SCREEN)
        emit_as(emission, area, SCREEN, darkness);
    else if (blend == RUSH_LIGHT_BLEND_ADD)
        emit_as(emission, area, ADD, darkness);
    else
        emit_as(emission, area, MAX, darkness);
}

const GlowKernels KERNEL_TABLE(glow_kernels) = {add_glows,  add_glows_to_knots, emit_glow,
                                                draw_shape, draw_cone,          draw_cookie,
                                                emit,       add_emission};
