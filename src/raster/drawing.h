/* One drawing call: a shape hands its spans to a drawing, which paints and blends them. */
#ifndef RUSH_RASTER_DRAWING_H
#define RUSH_RASTER_DRAWING_H

#include "kernels/raster/blend.h"
#include "kernels/raster/texture.h"
#include "raster/canvas.h"

/* An image as a paint. */
typedef struct {
    rush_buffer buffer;
    Transform to_texels; /* from the space that the canvas's transform starts in */
    Beyond beyond;
    rush_filter filter;
} Image;

typedef enum {
    SOURCE_COLOUR,
    SOURCE_RADIAL,
    SOURCE_TEXTURE,
    SOURCE_SHIFTED, /* an image whose texels fall on whole pixels */
} SourceKind;

typedef struct {
    rush_buffer buffer;
    int32_t x, y; /* what to add to a pixel to get its texel */
    Beyond beyond;
} Shifted;

typedef struct {
    rush_canvas *canvas;
    Blend blend;
    SourceKind kind;
    bool swaps_red_and_blue; /* of the source, to match the target */
    union {
        Radial radial;
        Texture texture;
        Shifted shifted;
    };

    int32_t reached_x, reached_y; /* an unbounded operation is done with the clip up to here */
} Drawing;

static inline bool can_draw(const rush_canvas *canvas)
{
    return canvas->has_inverse && !box_is_empty(canvas->clip);
}

/* The target's pixels that a rectangle touches. Shapes and paints are worked out from this and not
 * from the clip, so that a clip changes no pixel within it. */
static inline Box pixels_under(const rush_canvas *canvas, Rect rect)
{
    const double width = canvas->target.width, height = canvas->target.height;
    return (Box){(int32_t)clamp(rect.left, 0, width), (int32_t)clamp(rect.top, 0, height),
                 (int32_t)ceil_to_int(clamp(rect.right, 0, width)),
                 (int32_t)ceil_to_int(clamp(rect.bottom, 0, height))};
}

static inline void begin_transparent(Drawing *drawing, rush_canvas *canvas)
{
    drawing->canvas = canvas;
    drawing->blend = (Blend){.target = canvas->target.pixels,
                             .target_stride = canvas->target.stride,
                             .operation = canvas->operation,
                             .is_mask = canvas->target.format == RUSH_FORMAT_A8};
    drawing->kind = SOURCE_COLOUR;
    drawing->swaps_red_and_blue = false;

    drawing->reached_x = canvas->clip.left;
    drawing->reached_y = canvas->clip.top;
}

/* With `image`, or the canvas's paint if that is NULL. False when out of memory; nothing can fail
 * after this. */
bool rush_begin_drawing(Drawing *drawing, rush_canvas *canvas, const Image *image, Box bounds);

/* Either spans one row high, within the clip and in reading order, or one box. */
void rush_draw_spans(Drawing *drawing, const Span *spans, int32_t count);
void rush_draw_box(Drawing *drawing, Box box);

void rush_end_drawing(Drawing *drawing);

/* Makes room for the bands of a shape within `bounds`, and sets up the first. Rows outside the clip
 * are left out. False when out of memory. */
bool rush_first_band(rush_canvas *canvas, Box bounds, Band *band);

static inline void next_band(const rush_canvas *canvas, Box bounds, Band *band)
{
    band->y += band->rows;
    band->rows = min_int(min_int(bounds.bottom, canvas->clip.bottom) - band->y, BAND_ROWS);
}

#endif
