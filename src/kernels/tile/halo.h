/* The Gaussian halo of a soft shadow. */
#ifndef RUSH_KERNELS_HALO_H
#define RUSH_KERNELS_HALO_H

#include "kernels/tile/culling.h"

/* The coarse samples that the samples in `box` are made from. One row is blurred only along it. */
INLINE Window coarse_window(const Halo *halo, const Window *fine, Box box)
{
    const bool one_row = fine->row_step == 0;
    return (Window){fine->x + halo->start * fine->step,
                    fine->y + halo->start * (fine->row_step + fine->slope),
                    fine->step * halo->step,
                    fine->row_step * halo->step,
                    fine->slope * halo->step,
                    {halo->first[box.left], one_row ? box.top : halo->first[box.top],
                     halo->end[box.right - 1], one_row ? box.bottom : halo->end[box.bottom - 1]}};
}

/* Those of the box's rows that take anything from these coarse ones. */
INLINE Box rows_made_from(const Halo *halo, Box coarse, Box box)
{
    while (box.top < box.bottom && halo->end[box.top] <= coarse.top) box.top++;
    while (box.top < box.bottom && halo->first[box.bottom - 1] >= coarse.bottom) box.bottom--;
    return box;
}

enum { ROWS_AT_ONCE = 4 };

/* Each load of weights serves several rows, whose sums do not wait for each other. */
INLINE void blur_across(const Halo *halo, const Plane *coverage, Box coarse, Plane *blurred)
{
    FOR_EACH_VECTOR (x) {
        const int32_t first = max_int(halo->first[x], coarse.left),
                      end = min_int(halo->end[x + LANES16 - 1], coarse.right);
        for (int32_t y = coarse.top & -ROWS_AT_ONCE; y < coarse.bottom; y += ROWS_AT_ONCE) {
            U16 sums[ROWS_AT_ONCE] = {{0}};
            for (int32_t k = first; k < end; k++)
                for (int32_t row = 0; row < ROWS_AT_ONCE; row++)
                    sums[row] += mul_high_u16(splat_u16(coverage->rows[y + row][k]),
                                              load_at(&halo->weights, x, k));
            for (int32_t row = 0; row < ROWS_AT_ONCE; row++)
                store_at(blurred, x, y + row, sums[row]);
        }
    }
}

/* Darkens the samples in `box` by the blur of a shape. `shape` is its visibility in the coarse
 * window, and is used up. */
static inline void draw_halo(const Halo *halo, Plane *shape, const Window *coarse, Box box,
                             Plane *visibility)
{
    Box area = coarse->area;
    for (int32_t y = area.top & -ROWS_AT_ONCE; y < area.bottom || y % ROWS_AT_ONCE != 0; y++)
        FOR_EACH_VECTOR (x)
            store_at(shape, x, y,
                     y >= area.top && y < area.bottom
                         ? complement(load_at(shape, x, y)) & columns_within(area, x)
                         : splat_u16(0));
    area = nonzero_box(shape, area.top, area.bottom);
    if (box_is_empty(area)) return;
    if (coarse->row_step != 0) box = rows_made_from(halo, area, box);
    Plane across;
    blur_across(halo, shape, area, &across);
    FOR_EACH_VECTOR (x) {
        const U16 columns = columns_within(box, x);
        for (int32_t y = box.top; y < box.bottom; y += ROWS_AT_ONCE) {
            const int32_t count = min_int(box.bottom - y, ROWS_AT_ONCE);
            U16 sums[ROWS_AT_ONCE] = {{0}};
            if (coarse->row_step == 0) sums[0] = load_at(&across, x, y);
            const int32_t end = min_int(halo->end[y + count - 1], area.bottom);
            for (int32_t k = max_int(halo->first[y], area.top); k < end && coarse->row_step != 0;
                 k++)
                for (int32_t row = 0; row < ROWS_AT_ONCE; row++)
                    sums[row] += mul_high_u16(load_at(&across, x, k),
                                              splat_u16(halo->weights.rows[k][(y + row) % TILE]));
            for (int32_t row = 0; row < ROWS_AT_ONCE; row++)
                if (row < count)
                    store_at(visibility, x, y + row,
                             exact_product(load_at(visibility, x, y + row),
                                           complement(sums[row] & columns)));
        }
    }
}

#endif
