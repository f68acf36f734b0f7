/* The shapes that other shapes are drawn as. Each is false when out of memory. */
#ifndef RUSH_RASTER_SHAPE_H
#define RUSH_RASTER_SHAPE_H

#include "raster/drawing.h"

#include <float.h>

/* A polygon whose edges are being collected in the canvas. */
typedef struct {
    rush_canvas *canvas;
    Box bounds;
    bool is_cut; /* by the target's sides */
    Band band;
} Polygon;

/* `extent` holds every edge. Both it and they are in pixels. */
bool rush_begin_polygon(Polygon *polygon, rush_canvas *canvas, Rect extent);
bool rush_add_edge(Polygon *polygon, const Vec2 *from, const Vec2 *to);

/* Here and below, `image` is as for rush_begin_drawing(). */
bool rush_draw_polygon(Polygon *polygon, const Image *image, rush_fill_rule rule);

/* Before the canvas's transform. */
bool rush_draw_rect(rush_canvas *canvas, const Image *image, Rect rect);

static inline bool is_whole_rect(const rush_rect *rect)
{
    return is_small_whole(rect->x) && is_small_whole(rect->y) && is_small_whole(rect->width) &&
           is_small_whole(rect->height);
}

static inline Box box_of_whole_rect(const rush_rect *rect)
{
    return box_moved((Box){0, 0, (int32_t)rect->width, (int32_t)rect->height}, (int32_t)rect->x,
                     (int32_t)rect->y);
}

/* With its sides in order; without area if it is not finite. */
static inline Rect rect_of(rush_rect rect)
{
    const Vec2 corner = {rect.x, rect.y}, size = {rect.width, rect.height};
    if (!is_finite_point(corner) || !is_finite_point(size)) return (Rect){0, 0, 0, 0};
    const Vec2 end = plus(corner, size);
    return rect_between(corner,
                        (Vec2){clamp(end.x, -DBL_MAX, DBL_MAX), clamp(end.y, -DBL_MAX, DBL_MAX)});
}

#endif
