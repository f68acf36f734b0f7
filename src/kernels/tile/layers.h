/* Masks, the three layers' weights, and putting the layers' light together.
 * These work on whole rows, from a box's top to its bottom, unless they say otherwise. */
#ifndef RUSH_KERNELS_LAYERS_H
#define RUSH_KERNELS_LAYERS_H

#include "kernels/tile/bump.h"
#include "kernels/tile/glow.h"

/* How much of each pixel the walls seen so far leave open. Walls are taken from the front. */
typedef struct {
    Plane all;
    Plane layer[2];
} Gaps;

typedef struct {
    void (*fill)(Plane *plane, Box rows, uint16_t value);
    /* ONE in the box; its other columns become 0, or with `keep` stay as they are. */
    void (*fill_box)(Plane *plane, Box box, bool keep);

    /* Narrows the gaps by a wall's mask, and turns that into the part of it that shows. */
    void (*stack_wall)(Plane *mask, Box rows, Gaps *gaps, int layer);
    /* Divides what shows of a wall by how much all the walls cover. */
    void (*share_out)(Plane *shown, Box rows, const Gaps *gaps);
    /* weights[0] comes in as the ground's mask. Gives a bit for each layer that has any weight,
     * and bit 3 if their sum, `alpha`, is ever under ONE. */
    uint32_t (*weigh)(const Gaps *gaps, Plane weights[3], Plane *alpha);
    Box (*bounds)(const Plane *plane); /* of what is not 0 */
    bool (*overlap)(const Plane *a, const Plane *b, Box rows);

    /* sum += a * b * scale. `b` may be NULL; with `b_is_row`, its first row serves for all. */
    void (*add_product)(Plane *sum, const Plane *a, const Plane *b, bool b_is_row, uint16_t scale,
                        Box rows);
    void (*multiply)(Plane *product, const Plane *factor, Box rows);
    /* The colour channels of `pixels`, or of white without them, times `tint`. In the box's other
     * columns, `channels` stay as they are. */
    void (*unpack)(const TilePixels *pixels, uint32_t tint, Box box, Channels *channels);

    void (*fill_knots)(Knots *knots, const uint16_t darkness[3]);
    void (*add_to_knots)(Knots *knots, const uint16_t light[3], rush_light_blend blend);
    /* darkness *= the knots, interpolated. Without `has_darkness`, it starts from ONE. */
    void (*expand_knots)(const Knots *knots, bool has_darkness, Box rows, Channels *darkness);
    /* sum += the same darkness, from `planes` or NULL, times a weight. The `first` sets the sum,
     * and clears its other rows. */
    void (*add_layer)(const Knots *knots, const Channels *planes, const Plane *weight, Box rows,
                      bool first, Channels *sum);
    /* Rounds the light to `steps` equal steps. */
    void (*band)(Channels *darkness, int32_t steps, Box rows);
    void (*lay_paint)(const Paint *paint, Channels *darkness, Plane *alpha);
} LayerKernels;

KERNEL_FAMILY(LayerKernels, layer_kernels)

#endif
