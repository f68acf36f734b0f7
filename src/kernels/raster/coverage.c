#include "kernels/raster/coverage.h"

#include "base/maths.h"
#include "kernels/ellipse.h"
#include "kernels/raster/mapping.h"

enum { WHOLE = 1 << AREA_BITS };

/* Gives the place for the next span. `from` and `to` count from the band's first column. */
INLINE Span *add_span(Span *span, const Band *band, int32_t row, int32_t from, int32_t to,
                      const uint8_t *coverage)
{
    int32_t left = band->x + from, right = band->x + to;
    if (__builtin_expect(left < band->left || right > band->right, 0)) {
        const int32_t cut = clamp_int(band->left - left, 0, to - from);
        left += cut;
        right = min_int(right, band->right);
        if (left >= right) return span;
        if (coverage) coverage += cut;
    }
    span->x = left;
    span->y = band->y + row;
    span->width = right - left;
    span->height = 1;
    span->coverage = coverage;
    return span + 1;
}

/* A polygon's edges add to cells, whose running sum along a row is each pixel's signed area. */
typedef struct {
    uint32_t *cells;
    int32_t stride;
    int32_t chunk_bits; /* a chunk is 2^chunk_bits columns */
    uint32_t crossed[BAND_ROWS];
} Cells;

/* The area of a pixel that is to the right of a line which is `height` high, crosses `run` columns,
 * and starts `reach` before the pixel's right side. `half_slope` is height / run / 2. */
INLINE F32 area_to_the_right(F32 reach, F32 run, F32 height, F32 half_slope)
{
    const F32 enters = min_f32(max_f32(reach - 1, splat_f32(0)), run), leaves = min_f32(reach, run);
    return (leaves - enters) * (leaves + enters) * half_slope +
           clamp_f32(reach - run, 0, 1) * height;
}

INLINE F32 edge_x(const Edge *edge, I32 y)
{
    const F32 top_x = splat_f32(edge->top_x), bottom_x = splat_f32(edge->bottom_x);
    const F32 x = top_x + to_f32(y - edge->top) * edge->slope;
    return min_f32(max_f32(x, min_f32(top_x, bottom_x)), max_f32(top_x, bottom_x));
}

/* Adds four steps to each row from lane `first` to before `end`. The others' steps are all 0. */
INLINE void add_steps(uint32_t *cells, const uint32_t *places, const I32 steps[4], int32_t first,
                      int32_t end)
{
    Transposed fours;
    transpose_four(steps, fours);
#pragma GCC unroll 4
    for (int32_t group = 0; group < LANES32 / 4; group++) {
        if (LANES32 > 4 && (4 * group + 4 <= first || 4 * group >= end)) continue;
        for (int i = 0; i < 4; i++) {
            uint32_t *place = cells + places[4 * group + i];
            Four sums;
            memcpy(&sums, place, sizeof sums);
            sums += fours[i][group];
            memcpy(place, &sums, sizeof sums);
        }
    }
}

/* A lane is a row, from `row` on. Those from `first` to before `end` are the edge's. */
INLINE void add_edge_rows(Cells *cells, const Band *band, const Edge *edge, int32_t row,
                          int32_t first, int32_t end)
{
    const I32 rows = lane_numbers_i32() + row, y = (rows + band->y) * WHOLE;
    const int32_t lowest = min_int(edge->bottom, (band->y + band->rows) * WHOLE);
    const I32 top = clamp_i32(y, edge->top, lowest),
              bottom = clamp_i32(y + WHOLE, edge->top, lowest);
    const I32 height = (bottom - top) * edge->sign;
    const F32 top_x = edge_x(edge, top), bottom_x = edge_x(edge, bottom);
    const F32 left = min_f32(top_x, bottom_x), right = max_f32(top_x, bottom_x);
    const F32 run = max_f32(right - left, splat_f32(1e-6F));

    I32 column = truncate_f32(left);
    const I32 last = truncate_f32(right) + 1, limit = splat_i32(band->width);
    const U32 first_chunk = (U32)min_i32(column, limit - 1) >> cells->chunk_bits;
    const U32 last_chunk = (U32)min_i32(last, limit - 1) >> cells->chunk_bits;
    const U32 chunks = (splat_u32(2) << last_chunk) - (splat_u32(1) << first_chunk);
    store_u32(cells->crossed + row,
              load_u32(cells->crossed + row) | (chunks & (U32)(top < bottom)));

    const F32 full_area =
        to_f32(height) * 1.00001F; /* so that a share of almost 1 is not cut down */
    const F32 half_slope = full_area / (run + run);
    const I32 row_starts = rows * cells->stride;
    for (I32 before = {0};;) {
        uint32_t places[LANES32];
        store_i32(places, row_starts + min_i32(column, limit));
        I32 steps[4];
        F32 reach = to_f32(column + 1) - left;
        for (int i = 0; i < 4; i++, column += 1, reach += 1) {
            const F32 part = area_to_the_right(reach, run, full_area, half_slope);
            const I32 area = select_i32(column < last, truncate_f32(part), height);
            steps[i] = area - before;
            before = area;
        }
        add_steps(cells->cells, places, steps, first, end);
        if (!lane_bits(column <= last)) break;
    }
}

INLINE void add_edge(Cells *cells, const Band *band, const Edge *edge)
{
    const int32_t first = max_int((edge->top >> AREA_BITS) - band->y, 0);
    const int32_t end = min_int(((edge->bottom + WHOLE - 1) >> AREA_BITS) - band->y, band->rows);
    for (int32_t row = first & -LANES32; row < end; row += LANES32)
        add_edge_rows(cells, band, edge, row, max_int(first - row, 0), min_int(end - row, LANES32));
}

INLINE I32 coverage_of_area(U32 area, bool even_odd)
{
    const I32 covered = even_odd ? abs_i32((I32)((area + WHOLE) & (2 * WHOLE - 1)) - WHOLE)
                                 : min_i32(abs_i32((I32)area), splat_i32(WHOLE));
    return (I32)mul_fraction_i16((I16)covered, splat_i16(255 << (15 - AREA_BITS)));
}

/* Sums and clears the crossed chunks. Between them, coverage does not change. */
INLINE int32_t sweep_cells(const Cells *cells, const Band *band, bool even_odd)
{
    Span *span = band->spans;
    uint8_t *coverage = band->coverage;
    for (int32_t row = 0; row < band->rows; row++) {
        uint32_t *steps = cells->cells + row * cells->stride;
        memset(steps + band->width, 0, sizeof(Four)); /* what fell past the last column */
        U32 area = {0};
        int32_t x = 0;
        uint8_t level = 0;
        for (uint64_t crossed = cells->crossed[row]; crossed;) {
            const uint64_t carried = crossed + (crossed & -crossed);
            int32_t from = __builtin_ctzll(crossed) << cells->chunk_bits;
            const int32_t to = min_int(__builtin_ctzll(carried) << cells->chunk_bits, band->width);
            crossed &= carried;
            if (level == 255)
                span = add_span(span, band, row, x, from, NULL);
            else if (level > 0)
                from = x;
            span = add_span(span, band, row, from, to, coverage);
            for (x = from; x < to; x += LANES32, coverage += LANES32) {
                const U32 areas = area + running_sums_u32(load_u32(steps + x));
                store_u32(steps + x, (U32){0});
                store_bytes_i32(coverage, coverage_of_area(areas, even_odd));
                area = splat_last_u32(areas);
            }
            level = coverage[-1];
        }
    }
    return (int32_t)(span - band->spans);
}

static int32_t cover_polygon(const Band *given, const Outline *outline)
{
    const Band band = *given;
    Cells cells = {outline->cells, band.width + GRAIN, __builtin_ctz(GRAIN), {0}};
    while (band.width > ROW_CHUNKS << cells.chunk_bits) cells.chunk_bits++;
    for (int32_t i = outline->first; i != NO_EDGE; i = outline->edges[i].next)
        add_edge(&cells, &band, &outline->edges[i]);
    return outline->even_odd ? sweep_cells(&cells, &band, true) : sweep_cells(&cells, &band, false);
}

/* For each row, the columns that an ellipse touches, and those that it covers wholly. */
typedef struct {
    int32_t left[BAND_ROWS], inner_left[BAND_ROWS], inner_right[BAND_ROWS], right[BAND_ROWS];
} Chords;

INLINE F32 half_chord(const Ellipse *ellipse, F32 dy)
{
    const F32 squared = (ellipse->half_height - dy) * (ellipse->half_height + dy);
    return sqrt_f32(max_f32(squared, splat_f32(0))) * (ellipse->half_width / ellipse->half_height);
}

INLINE void find_chords(Chords *chords, const Band *band, const Ellipse *ellipse)
{
    const Mapping *mapping = &ellipse->to_unit_circle;
    const float width = (float)band->width, lean = __builtin_fabsf(ellipse->shear) / 2;
    int32_t row = 0;
    do {
        const F32 dy =
            to_f32(lane_numbers_i32() + (band->y + row - mapping->y)) + 0.5F - ellipse->y;
        const F32 middle = dy * ellipse->shear + (ellipse->x + (float)(mapping->x - band->x));
        const F32 outer = half_chord(ellipse, max_f32(abs_f32(dy) - 0.5F, splat_f32(0))) + lean;
        const F32 inner = half_chord(ellipse, abs_f32(dy) + 0.5F) - lean;
        store_i32(chords->left + row, truncate_f32(clamp_f32(middle - outer, 0, width)));
        store_i32(chords->inner_left + row, truncate_f32(clamp_f32(middle - inner + 1, 0, width)));
        store_i32(chords->inner_right + row, truncate_f32(clamp_f32(middle + inner, 0, width)));
        store_i32(chords->right + row, truncate_f32(clamp_f32(middle + outer + 1, 0, width)));
        row += LANES32;
    } while (row < band->rows);
}

/* Gives the end of the coverage that it wrote. */
INLINE uint8_t *cover_rim(const Band *band, const Mapping *mapping, int32_t row, int32_t from,
                          int32_t to, uint8_t *coverage)
{
    for (int32_t x = from; x < to; x += LANES32, coverage += LANES32) {
        const Points at = map_pixels(mapping, columns_from(mapping, band->x + x), band->y + row);
        const F32 share =
            ellipse_coverage(at.u, at.v, mapping->ux, mapping->vx, mapping->uy, mapping->vy);
        store_bytes_i32(coverage, truncate_f32(share * 255 + 0.5F));
    }
    return coverage;
}

static int32_t cover_ellipse(const Band *given, const Ellipse *ellipse)
{
    const Band band = *given;
    const Mapping mapping = ellipse->to_unit_circle;
    Chords chords;
    find_chords(&chords, &band, ellipse);
    Span *span = band.spans;
    uint8_t *coverage = band.coverage;
    for (int32_t row = 0; row < band.rows; row++) {
        int32_t left = chords.left[row] & -GRAIN;
        const int32_t inner_left = whole_grains(chords.inner_left[row]);
        const int32_t inner_right = chords.inner_right[row] & -GRAIN;
        const int32_t right = whole_grains(chords.right[row]);
        if (inner_left < inner_right) {
            if (left < inner_left) span = add_span(span, &band, row, left, inner_left, coverage);
            coverage = cover_rim(&band, &mapping, row, left, inner_left, coverage);
            span = add_span(span, &band, row, inner_left, inner_right, NULL);
            left = inner_right;
        }
        if (left < right) span = add_span(span, &band, row, left, right, coverage);
        coverage = cover_rim(&band, &mapping, row, left, right, coverage);
    }
    return (int32_t)(span - band.spans);
}

const CoverageKernels KERNEL_TABLE(coverage_kernels) = {cover_polygon, cover_ellipse};
