#include "kernels/raster/gradient.h"

#include "kernels/raster/mapping.h"
#include "simd/lanes.h"

#include <float.h>

enum { UNPAINTED = -1 };

static const float POSITIONS = LAST_POSITION - FIRST_POSITION;

INLINE I32 whole_position(F32 position) { return truncate_f32(clamp_f32(position, 0, INT16_MAX)); }

typedef struct {
    float scale, offset; /* from a distance to a position */
} Concentric;

/* The mapping is turned so that a row keeps its v. */
INLINE U32 concentric_position(const void *paint, Points at)
{
    const Concentric *circles = paint;
    return (U32)whole_position(sqrt_f32(at.u * at.u + at.row_v * at.row_v) * circles->scale +
                               circles->offset);
}

/* The greatest t whose circle passes through the point and has no negative radius. */
INLINE U32 cone_position(const void *paint, Points at)
{
    /* The roots of a t^2 - 2 b t + c, in the form that stays precise when a is near 0. */
    const Radial *radial = paint;
    const F32 b = at.u * radial->dx + at.v * radial->dy + radial->r * radial->dr;
    const F32 c = at.u * at.u + at.v * at.v - radial->r * radial->r;
    F32 discriminant = b * b - c * radial->a;
    /* When one circle holds the other, only rounding can make it negative. */
    if (radial->a < 0) discriminant = max_f32(discriminant, splat_f32(FLT_MIN));
    const F32 root = sqrt_f32(discriminant), q = b + select_f32(b < 0, -root, root);
    const F32 first = q * (1 / radial->a), second = c / q;
    if (radial->a < 0) {
        const F32 t = radial->dr > 0 ? max_f32(first, second) : min_f32(first, second);
        return (U32)whole_position(t * POSITIONS + (FIRST_POSITION + 0.5F));
    }
    const I32 first_fits = (first * radial->dr >= -radial->r) & (abs_f32(first) <= FLT_MAX);
    const I32 second_fits = (second * radial->dr >= -radial->r) & (abs_f32(second) <= FLT_MAX);
    const F32 t = select_f32(first_fits & (~second_fits | (first > second)), first, second);
    return (U32)select_i32(first_fits | second_fits,
                           whole_position(t * POSITIONS + (FIRST_POSITION + 0.5F)),
                           splat_i32(UNPAINTED));
}

typedef struct {
    I16 channels[4];
} Colours;

INLINE Colours colours_before(const Ramp *ramp)
{
    return (Colours){{splat_i16(ramp->from[0]), splat_i16(ramp->from[1]), splat_i16(ramp->from[2]),
                      splat_i16(ramp->from[3])}};
}

INLINE void add_ramp(Colours *colours, const Ramp *ramp, I16 positions)
{
    const I16 past_start = (I16)sub_sat_u16((U16)positions, splat_u16(ramp->start));
    const I16 along =
        (I16)((U16)min_i16(past_start, splat_i16((int16_t)ramp->length)) * ramp->stretch);
    for (int i = 0; i < 4; i++)
        colours->channels[i] += mul_fraction_i16(along, splat_i16(ramp->slope[i]));
}

INLINE I16 load_positions(const uint32_t *pixels)
{
    return pack_unordered(load_i32(pixels), load_i32(pixels + LANES32));
}

INLINE void store_colours(uint32_t *pixels, Colours colours, I16 positions, bool blue_first)
{
    /* In 1024ths, so that the products come out as bytes. */
    const I16 alpha = (colours.channels[3] + 4) >> 3 & (positions != UNPAINTED);
    const U16 r = (U16)mul_fraction_i16(colours.channels[blue_first ? 2 : 0], alpha);
    const U16 g = (U16)mul_fraction_i16(colours.channels[1], alpha);
    const U16 b = (U16)mul_fraction_i16(colours.channels[blue_first ? 0 : 2], alpha);
    const U16 a = (U16)mul_fraction_i16(splat_i16(255 * RAMP_UNIT), alpha);
    const U32Pair joined = unpack_unordered(join_bytes(r, g), join_bytes(b, a));
    store_u32(pixels, joined.first);
    store_u32(pixels + LANES32, joined.second);
}

enum { FEW_RAMPS = 3 };

/* `count` is a constant, so the ramps stay in registers. */
INLINE void colour_by_few(const Radial *radial, int32_t count, uint32_t *pixels, int32_t size)
{
    Ramp ramps[FEW_RAMPS];
    memcpy(ramps, radial->ramps, (size_t)count * sizeof *ramps);
    const bool blue_first = radial->blue_first;
    for (int32_t x = 0; x < size; x += LANES16) {
        const I16 positions = load_positions(pixels + x);
        Colours colours = colours_before(ramps);
        for (int32_t i = 0; i < count; i++) add_ramp(&colours, &ramps[i], positions);
        store_colours(pixels + x, colours, positions, blue_first);
    }
}

/* Visits only the ramps that a vector meets: those before it add up to exactly the next `from`. */
static void colour_by_many(const Radial *radial, uint32_t *pixels, int32_t size)
{
    const Ramp *first = radial->ramps, *last = first + radial->ramp_count - 1, *ramp = first;
    for (int32_t x = 0; x < size; x += LANES16) {
        const I16 positions = load_positions(pixels + x);
        const U16 painted = (U16)max_i16(positions, splat_i16(0));
        while (ramp > first && any_bit_set(sub_sat_u16(splat_u16(ramp->start), (U16)positions)))
            ramp--;
        Colours colours = colours_before(ramp);
        add_ramp(&colours, ramp, positions);
        while (ramp < last && any_bit_set(sub_sat_u16(painted, splat_u16(ramp[1].start))))
            add_ramp(&colours, ++ramp, positions);
        store_colours(pixels + x, colours, positions, radial->blue_first);
    }
}

static void shade(const Radial *given, const Span *spans, int32_t count, uint32_t *pixels,
                  int32_t size)
{
    const Radial radial = *given;
    if (radial.dx == 0 && radial.dy == 0) {
        const float scale = POSITIONS * radial.dr;
        const Concentric circles = {scale, FIRST_POSITION + 0.5F - radial.r * scale};
        shade_spans(concentric_position, &circles, radial.mapping, spans, count);
    } else {
        shade_spans(cone_position, &radial, radial.mapping, spans, count);
    }

    switch (radial.ramp_count) {
    case 1: colour_by_few(given, 1, pixels, size); break;
    case 2: colour_by_few(given, 2, pixels, size); break;
    case FEW_RAMPS: colour_by_few(given, FEW_RAMPS, pixels, size); break;
    default: colour_by_many(given, pixels, size);
    }
}

const GradientKernels KERNEL_TABLE(gradient_kernels) = {shade};
