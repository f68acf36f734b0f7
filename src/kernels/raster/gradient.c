#include "kernels/raster/gradient.h"

#include "kernels/raster/mapping.h"
#include "simd/lanes.h"

#include <float.h>

enum { UNPAINTED = -1 };

static const float POSITIONS = LAST_POSITION - FIRST_POSITION;

INLINE I32 whole_position(F32 position) { return truncate_f32(clamp_f32(position, 0, INT16_MAX)); }

/* The greatest t whose circle passes through the point and has no negative radius. */
INLINE I32 cone_position(const Radial *radial, Points at)
{
    /* The roots of a t^2 - 2 b t + c, in the form that stays precise when a is near 0. */

    const F32 b = at.u * radial->dx + at.v * radial->dy + radial->r * radial->dr;
    const F32 c = at.u * at.u + at.v * at.v - radial->r * radial->r;
    F32 discriminant = b * b - c * radial->a;
    /* When one circle holds the other, only rounding can make it negative. */
    if (radial->a < 0) discriminant = max_f32(discriminant, splat_f32(FLT_MIN));
    const F32 root = sqrt_f32(discriminant), q = b + select_f32(b < 0, -root, root);
    const F32 first = q * (1 / radial->a), second = c / q;
    if (radial->a < 0) {
        const F32 t = radial->dr > 0 ? max_f32(first, second) : min_f32(first, second);
        return whole_position(t * POSITIONS + (FIRST_POSITION + 0.5F));
    }
    const I32 first_fits = (first * radial->dr >= -radial->r) & (abs_f32(first) <= FLT_MAX);
    const I32 second_fits = (second * radial->dr >= -radial->r) & (abs_f32(second) <= FLT_MAX);
    const F32 t = select_f32(first_fits & (~second_fits | (first > second)), first, second);
    return select_i32(first_fits | second_fits,
                      whole_position(t * POSITIONS + (FIRST_POSITION + 0.5F)),
                      splat_i32(UNPAINTED));
}

static void place_on_cone(Radial radial, const Span *spans, int32_t count)
{
    for (const Span *span = spans; span != spans + count; span++)
        for (int32_t x = 0; x < span->width; x += LANES32) {
            const F32 columns = columns_from(&radial.mapping, span->x + x);
            store_i32(span->source + 4 * x,
                      cone_position(&radial, map_pixels(&radial.mapping, columns, span->y)));
        }
}

/* A column's position is offset + scale sqrt((column + start)^2 + v_squared). */
typedef struct {
    float start, v_squared, scale, offset;
} Distances;

INLINE void place_row(const Span *span, F32 columns, const Distances *row, bool never_negative)
{
#pragma GCC unroll 2
    for (int32_t x = 0; x < span->width; x += LANES32, columns += (float)LANES32) {
        const F32 u = columns + row->start;
        const F32 position = sqrt_f32(u * u + row->v_squared) * row->scale + row->offset;
        store_i32(span->source + 4 * x, never_negative
                                            ? truncate_f32(min_f32(position, splat_f32(INT16_MAX)))
                                            : whole_position(position));
    }
}

/* Gives a position that none of them is below. */
static int32_t place_concentric(const Radial *radial, const Span *spans, int32_t count)
{
    /* Distances are taken in pixel widths, which saves scaling each column. */
    const Mapping m = radial->mapping;
    const float per_unit = 1 / m.ux, scale = POSITIONS * radial->dr * __builtin_fabsf(m.ux);
    const float offset = FIRST_POSITION + 0.5F - radial->r * POSITIONS * radial->dr;
    float nearest = FLT_MAX;
    for (int32_t i = 0; i < count; i++) {
        const Span span = spans[i];
        const float row = (float)(span.y - m.y);
        const float start = (m.u + row * m.uy) * per_unit, v = (m.v + row * m.vy) * per_unit;
        const Distances distances = {start, v * v, scale, offset};
        nearest = nearest < v * v ? nearest : v * v;
        if (scale > 0 && offset >= 0)
            place_row(&span, columns_from(&m, span.x), &distances, true);
        else
            place_row(&span, columns_from(&m, span.x), &distances, false);
    }
    const bool grows =
        scale > 0 && __builtin_fabsf(per_unit) < 1e6F; /* and nothing overflows to NaN */
    return grows ? whole_position(sqrt_f32(splat_f32(nearest)) * scale + offset)[0] : 0;
}

typedef struct {
    I16 channels[4];
} Colours;

INLINE Colours colours_before(const Ramp *ramp)
{
    const int16_t *from = ramp->from;
    return (Colours){
        {splat_i16(from[0]), splat_i16(from[1]), splat_i16(from[2]), splat_i16(from[3])}};
}

INLINE void add_ramp(Colours *colours, const Ramp *ramp, I16 positions)
{
    const I16 past_start = (I16)sub_sat_u16((U16)positions, splat_u16(ramp->start));
    const I16 along =
        (I16)((U16)min_i16(past_start, splat_i16((int16_t)ramp->length)) * ramp->stretch);
    for (int i = 0; i < 4; i++)
        colours->channels[i] += mul_fraction_i16(along, splat_i16(ramp->slope[i]));
}

INLINE void store_colours(uint32_t *pixels, Colours colours)
{
    /* In 1024ths, so that the products come out as bytes. */
    const I16 alpha = colours.channels[3] >> 3;
    const U16 r = (U16)mul_fraction_i16(colours.channels[0], alpha);
    const U16 g = (U16)mul_fraction_i16(colours.channels[1], alpha);
    const U16 b = (U16)mul_fraction_i16(colours.channels[2], alpha);
    const U16 a = (U16)mul_fraction_i16(splat_i16(255 * RAMP_UNIT), alpha);
    const U32Pair joined = unpack_unordered(join_bytes(r, g), join_bytes(b, a));
    store_u32(pixels, joined.first);
    store_u32(pixels + LANES32, joined.second);
}

INLINE I16 load_positions(const uint32_t *pixels)
{
    return pack_unordered(load_i32(pixels), load_i32(pixels + LANES32));
}

enum { FEW_RAMPS = 3 };

/* `count` is a constant, so the ramps stay in registers. */
INLINE void colour_by_few(const Ramp *first, int32_t count, uint32_t *pixels, int32_t size)
{
    Ramp ramps[FEW_RAMPS];
    memcpy(ramps, first, (size_t)count * sizeof *ramps);
    for (int32_t x = 0; x < size; x += 2 * LANES16) {
        /* Two at a time, since each is one long chain of steps. */
        const I16 positions[2] = {load_positions(pixels + x), load_positions(pixels + x + LANES16)};
        Colours colours[2] = {colours_before(ramps), colours_before(ramps)};
        for (int32_t i = 0; i < 2 * count; i++)
            add_ramp(&colours[i % 2], &ramps[i / 2], positions[i % 2]);
        store_colours(pixels + x, colours[0]);
        store_colours(pixels + x + LANES16, colours[1]);
    }
}

/* Visits only the ramps that a vector meets, and leaves the unpainted pixels transparent. */
static void colour_by_many(const Ramp *first, const Ramp *last, uint32_t *pixels, int32_t size)
{
    const Ramp *ramp = first;
    for (int32_t x = 0; x < size; x += LANES16) {
        const I16 positions = load_positions(pixels + x);
        const U16 painted = (U16)max_i16(positions, splat_i16(0));
        while (ramp > first && any_bit_set(sub_sat_u16(splat_u16(ramp->start), (U16)positions)))
            ramp--;
        Colours colours = colours_before(ramp);
        add_ramp(&colours, ramp, positions);
        while (ramp < last && any_bit_set(sub_sat_u16(painted, splat_u16(ramp[1].start))))
            add_ramp(&colours, ++ramp, positions);
        colours.channels[3] &= positions != UNPAINTED;
        store_colours(pixels + x, colours);
    }
}

static void shade(const Radial *radial, const Span *spans, int32_t count, uint32_t *pixels,
                  int32_t size)
{
    const Ramp *first = radial->ramps, *last = first + radial->ramp_count - 1;
    if (radial->dx == 0 && radial->dy == 0) {
        /* Ramps that every pixel is past add up to exactly the next one's `from`. */
        const int32_t lowest = place_concentric(radial, spans, count);
        while (first < last && first[1].start <= lowest) first++;
    } else {
        place_on_cone(*radial, spans, count);
    }
    const bool has_gaps = radial->a >= 0;
    if (has_gaps || last - first >= FEW_RAMPS)
        colour_by_many(first, last, pixels, size);
    else if (last == first)
        colour_by_few(first, 1, pixels, size);
    else if (last == first + 1)
        colour_by_few(first, 2, pixels, size);
    else
        colour_by_few(first, FEW_RAMPS, pixels, size);
}

const GradientKernels KERNEL_TABLE(gradient_kernels) = {shade};
