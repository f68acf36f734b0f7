#include "kernels/tile/layers.h"

#include "kernels/tile/knots.h"

#define FOR_EACH_IN_ROWS(x, y, box)                                                                \
    for (int32_t y = (box).top; (y) < (box).bottom; (y)++)                                         \
        FOR_EACH_VECTOR (x)

static void fill(Plane *plane, Box rows, uint16_t value)
{
    fill_rows(plane, rows.top, rows.bottom, value);
}

static void fill_box(Plane *plane, Box box, bool keep)
{
    FOR_EACH_IN_ROWS (x, y, box)
        store_at(plane, x, y,
                 columns_within(box, x) | (keep ? load_at(plane, x, y) : splat_u16(0)));
}

static void stack_wall(Plane *mask, Box rows, Gaps *gaps, int layer)
{
    FOR_EACH_IN_ROWS (x, y, rows) {
        const U16 cover = load_at(mask, x, y), gap = load_at(&gaps->all, x, y);
        const U16 shown = exact_product(gap, cover);
        store_at(mask, x, y, shown);
        store_at(&gaps->all, x, y, gap - shown);
        store_at(&gaps->layer[layer], x, y,
                 exact_product(load_at(&gaps->layer[layer], x, y), complement(cover)));
    }
}

INLINE F32 share_at(const Plane *shown, const Gaps *gaps, int32_t x, int32_t y)
{
    const I32 covered = ONE - load_words_i32(&gaps->all.rows[y][x]);
    return to_f32(load_words_i32(&shown->rows[y][x])) / to_f32(max_i32(covered, splat_i32(1)));
}

static void share_out(Plane *shown, Box rows, const Gaps *gaps)
{
    FOR_EACH_IN_ROWS (x, y, rows) {
        const U16 gap = load_at(&gaps->all, x, y);
        if (any_bit_set(min_u16(gap, complement(gap))))
            store_at(
                shown, x, y,
                to_fractions(share_at(shown, gaps, x, y), share_at(shown, gaps, x + LANES32, y)));
    }
}

static uint32_t weigh(const Gaps *gaps, Plane weights[3], Plane *alpha)
{
    U16 seen[4] = {{0}};
    FOR_EACH_IN_ROWS (x, y, WHOLE_TILE) {
        const U16 past_two = load_at(&gaps->layer[1], x, y);
        const U16 past_both = exact_product(past_two, load_at(&gaps->layer[0], x, y));
        const U16 ground = exact_product(past_both, load_at(&weights[0], x, y));
        const U16 parts[4] = {ground, past_two - past_both, complement(past_two),
                              past_both - ground};
        for (int layer = 0; layer < 3; layer++) store_at(&weights[layer], x, y, parts[layer]);
        store_at(alpha, x, y, complement(parts[3]));
        for (int i = 0; i < 4; i++) seen[i] |= parts[i];
    }
    uint32_t bits = 0;
    for (int i = 0; i < 4; i++) bits |= (uint32_t)any_bit_set(seen[i]) << i;
    return bits;
}

static Box bounds(const Plane *plane) { return nonzero_box(plane, 0, TILE); }

static bool overlap(const Plane *a, const Plane *b, Box rows)
{
    U16 both = {0};
    FOR_EACH_IN_ROWS (x, y, rows) both |= min_u16(load_at(a, x, y), load_at(b, x, y));
    return any_bit_set(both);
}

static void add_product(Plane *sum, const Plane *a, const Plane *b, bool b_is_row, uint16_t scale,
                        Box rows)
{
    FOR_EACH_IN_ROWS (x, y, rows) {
        U16 product = load_at(a, x, y);
        if (b) product = exact_product(product, load_at(b, x, b_is_row ? 0 : y));
        if (scale != ONE) product = mul_high_u16(product, splat_u16(scale));
        store_at(sum, x, y, add_sat_u16(load_at(sum, x, y), product));
    }
}

static void multiply(Plane *product, const Plane *factor, Box rows)
{
    FOR_EACH_IN_ROWS (x, y, rows)
        store_at(product, x, y, exact_product(load_at(product, x, y), load_at(factor, x, y)));
}

static void unpack(const TilePixels *pixels, uint32_t tint, Box box, Channels *channels)
{
    FOR_EACH_IN_ROWS (x, y, box) {
        Pixels halves[2] = {splat_u32(tint), splat_u32(tint)};
        for (int half = 0; pixels && half < 2; half++)
            halves[half] = modulate(halves[half], load_u32(&pixels->rows[y][x + half * LANES32]));
        const Colours colours = colours_of(halves[0], halves[1]);
        for (int c = 0; c < 3; c++) {
            Plane *plane = &channels->channel[c];
            store_at(
                plane, x, y,
                select_u16((I16)columns_within(box, x), colours.channel[c], load_at(plane, x, y)));
        }
    }
}

static void fill_knots(Knots *restrict knots, const uint16_t darkness[3])
{
    for (int32_t knot = 0; knot < KNOTS; knot++)
        for (int c = 0; c < 3; c++)
            FOR_EACH_VECTOR (x) store_u16(&knots->rows[knot][c][x], splat_u16(darkness[c]));
}

static void add_to_knots(Knots *restrict knots, const uint16_t light[3], rush_light_blend blend)
{
    for (int32_t knot = 0; knot < KNOTS; knot++)
        for (int c = 0; c < 3; c++)
            FOR_EACH_VECTOR (x) {
                uint16_t *at = &knots->rows[knot][c][x];
                store_u16(at, with_light(load_u16(at), splat_u16(light[c]), blend));
            }
}

/* Callers pass constants for whichever of `planes`, `weight` and `addend` they lack. */
INLINE void expand(const Knots *knots, const Channels *planes, const Plane *weight,
                   const Channels *addend, Box rows, Channels *out)
{
    for (int c = 0; c < 3; c++)
        FOR_EACH_VECTOR (x)
            for (int32_t knot = rows.top / KNOT_SPACING; knot * KNOT_SPACING < rows.bottom;
                 knot++) {
                Slope slope = between_knots(load_u16(&knots->rows[knot][c][x]),
                                            load_u16(&knots->rows[knot + 1][c][x]));
#pragma GCC unroll 8
                for (int32_t row = 0; row < KNOT_SPACING; row++) {
                    const int32_t y = knot * KNOT_SPACING + row;
                    U16 darkness = next_row(&slope);
                    if (planes)
                        darkness = mul_high_u16(darkness, load_at(&planes->channel[c], x, y));
                    if (weight) darkness = mul_high_u16(darkness, load_at(weight, x, y));
                    store_at(&out->channel[c], x, y,
                             addend ? add_sat_u16(darkness, load_at(&addend->channel[c], x, y))
                                    : darkness);
                }
            }
}

static void expand_knots(const Knots *knots, bool has_darkness, Box rows, Channels *darkness)
{
    if (has_darkness)
        expand(knots, darkness, NULL, NULL, rows, darkness);
    else
        expand(knots, NULL, NULL, NULL, rows, darkness);
}

__attribute__((nonnull(3, 6))) static void add_layer(const Knots *knots, const Channels *planes,
                                                     const Plane *weight, Box rows, bool first,
                                                     Channels *sum)
{
    for (int c = 0; c < 3 && first; c++) {
        fill_rows(&sum->channel[c], 0, rows.top, 0);
        fill_rows(&sum->channel[c], rows.bottom, TILE, 0);
    }
    if (planes)
        expand(knots, planes, weight, first ? NULL : sum, rows, sum);
    else
        expand(knots, NULL, weight, first ? NULL : sum, rows, sum);
}

static void band(Channels *darkness, int32_t steps, Box rows)
{
    const U16 count = splat_u16((uint16_t)steps), rise = splat_u16((uint16_t)(ONE / steps));
    for (int c = 0; c < 3; c++)
        FOR_EACH_IN_ROWS (x, y, rows) {
            const U16 step =
                (mul_high_u16(load_at(&darkness->channel[c], x, y), count + count) + 1) >> 1;
            /* On a whole level, so that dither leaves it flat. */
            store_at(&darkness->channel[c], x, y, (add_sat_u16(step * rise, step) >> 8) * 257);
        }
}

static void lay_paint(const Paint *paint, Channels *darkness, Plane *alpha)
{
    FOR_EACH_IN_ROWS (x, y, WHOLE_TILE) {
        const U16 cover = load_at(&paint->alpha, x, y), kept = complement(cover);
        store_at(alpha, x, y, add_sat_u16(cover, exact_product(load_at(alpha, x, y), kept)));
        for (int c = 0; c < 3; c++) {
            Plane *plane = &darkness->channel[c];
            store_at(plane, x, y,
                     add_sat_u16(load_at(&paint->darkness.channel[c], x, y),
                                 exact_product(load_at(plane, x, y), kept)));
        }
    }
}

const LayerKernels KERNEL_TABLE(layer_kernels) = {
    fill,     fill_box, stack_wall, share_out,    weigh,        bounds,    overlap, add_product,
    multiply, unpack,   fill_knots, add_to_knots, expand_knots, add_layer, band,    lay_paint};
