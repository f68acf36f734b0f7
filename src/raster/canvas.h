/* A canvas's state, and the room that its drawing reuses. */
#ifndef RUSH_RASTER_CANVAS_H
#define RUSH_RASTER_CANVAS_H

#include "base/buffer.h"
#include "base/memory.h"
#include "base/sort.h"
#include "kernels/raster/coverage.h"
#include "kernels/raster/gradient.h"
#include "raster/transform.h"

typedef enum { PAINT_COLOUR, PAINT_GRADIENT, PAINT_PATTERN } PaintKind;

typedef struct {
    rush_circle from, to;
    ARRAY(rush_stop) stops;
    ARRAY(Ramp) ramps;
    bool blue_first;
} Gradient;

/* Paint is made and blended in batches that stay in the first-level cache. */
enum { BATCH_PIXELS = 2048, BATCH_SPANS = BATCH_PIXELS / GRAIN };

struct rush_canvas {
    rush_allocator allocator;
    rush_isa isa;

    rush_buffer target;
    rush_operation operation;
    uint8_t alpha;
    Transform transform, inverse;
    bool has_inverse, is_shifted; /* the second if the transform is a shift by whole pixels */
    Box wanted_clip, clip;        /* the second is cut to the target */
    PaintKind paint;
    rush_colour colour;
    Gradient gradient;
    rush_pattern pattern;

    rush_buffer last_image; /* has passed its checks */
    ARRAY(Keyed) sorted_stops;
    ARRAY(Edge) edges;
    ARRAY(int32_t) first_edges; /* of each band */
    ARRAY(uint32_t) cells;
    ARRAY(uint8_t) coverage;
    ARRAY(uint32_t) image_copy;
    ARRAY(uint8_t) coarse_mask;
    ARRAY(uint16_t) blur_rows;
    ARRAY(uint32_t) column_sums;
    Span band_spans[BAND_SPANS], batch_spans[BATCH_SPANS];
    _Alignas(CACHE_LINE) uint32_t batch[BATCH_PIXELS + GRAIN], staged[BATCH_PIXELS];
};

/* Like RESERVE, for an array whose items need not be kept. New room is zeroed. */
#define RESERVE_SCRATCH(canvas, array, wanted)                                                     \
    ((size_t)(wanted) <= (canvas)->array.room ||                                                   \
     (rush_grow(&(canvas)->allocator, &(canvas)->array.items, &(canvas)->array.room, 0, wanted,    \
                sizeof *(canvas)->array.items) &&                                                  \
      memset((canvas)->array.items, 0, (canvas)->array.room * sizeof *(canvas)->array.items)))

static inline Box box_of_buffer(const rush_buffer *buffer)
{
    return (Box){0, 0, buffer->width, buffer->height};
}

/* An empty box lies nowhere. */
static inline bool lies_within(Box box, Box outer)
{
    return !box_is_empty(box) && box.left >= outer.left && box.top >= outer.top &&
           box.right <= outer.right && box.bottom <= outer.bottom;
}

static inline rush_buffer part_of(const rush_buffer *buffer, Box box)
{
    return (rush_buffer){pixel_at(buffer, box.left, box.top), box.right - box.left,
                         box.bottom - box.top, buffer->stride, buffer->format};
}

#endif
