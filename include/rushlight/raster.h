/* Drawing on the caller's buffers, as an HTML canvas does.
 *
 *     rush_canvas *canvas;
 *     rush_canvas_create(&lightmap, NULL, &canvas);
 *     rush_canvas_set_operation(canvas, RUSH_OP_SCREEN);
 *     rush_canvas_set_colour(canvas, (rush_colour){255, 200, 120, 128});
 *     rush_fill_ellipse(canvas, (rush_vec2){160, 90}, (rush_vec2){40, 25});
 *     rush_canvas_destroy(canvas);
 *
 * A canvas holds a target, a paint, an operation, an alpha, a transform and a clip. Each drawing
 * call has finished with the target when it returns, and allocates only when it needs more room
 * than any before it. One thread at a time may use a canvas. Geometry that is empty or not finite
 * draws nothing, and is no error. Every instruction set gives the same bytes. */
#ifndef RUSHLIGHT_RASTER_H
#define RUSHLIGHT_RASTER_H

#include "buffer.h"

#define RUSH_MAX_STOPS 4096 /* of one gradient */

typedef struct rush_canvas rush_canvas;

typedef struct rush_canvas_config {
    rush_isa isa;
    rush_allocator allocator;
} rush_canvas_config;

RUSH_API rush_canvas_config rush_default_canvas_config(void);

/* `config` may be NULL. The target may have any format; its pixels stay the caller's. The canvas
 * starts with opaque black, source-over, an alpha of 1, no transform and no clip. */
RUSH_API rush_status rush_canvas_create(const rush_buffer *target, const rush_canvas_config *config,
                                        rush_canvas **canvas);

/* NULL is allowed. */
RUSH_API void rush_canvas_destroy(rush_canvas *canvas);

/* Keeps the rest of the state. */
RUSH_API rush_status rush_canvas_set_target(rush_canvas *canvas, const rush_buffer *target);

/* The unbounded operations also clear all of the clip that the shape does not cover. */
typedef enum rush_operation {
    RUSH_OP_SOURCE_OVER,
    RUSH_OP_SOURCE_IN,  /* unbounded */
    RUSH_OP_SOURCE_OUT, /* unbounded */
    RUSH_OP_SOURCE_ATOP,
    RUSH_OP_DESTINATION_OVER,
    RUSH_OP_DESTINATION_IN, /* unbounded */
    RUSH_OP_DESTINATION_OUT,
    RUSH_OP_DESTINATION_ATOP, /* unbounded */
    RUSH_OP_COPY,             /* unbounded */
    RUSH_OP_XOR,
    RUSH_OP_LIGHTER,
    RUSH_OP_MULTIPLY,
    RUSH_OP_SCREEN,
    RUSH_OP_DARKEN,
    RUSH_OP_LIGHTEN,
    RUSH_OP_COUNT,
} rush_operation;

/* The name that a canvas gives it, such as "destination-out"; NULL if there is
 * no such operation. */
RUSH_API const char *rush_operation_name(rush_operation operation);

RUSH_API rush_status rush_canvas_set_operation(rush_canvas *canvas, rush_operation operation);

/* From 0 to 1; it multiplies all that is drawn. */
RUSH_API rush_status rush_canvas_set_alpha(rush_canvas *canvas, double alpha);

/* Takes (x, y) to the pixel position (a x + c y + e, b x + d y + f). */
typedef struct rush_transform {
    double a, b, c, d, e, f;
} rush_transform;

/* NULL for none. The transform at the time of drawing applies to both shape and paint. While it has
 * no inverse, nothing is drawn. */
RUSH_API rush_status rush_canvas_set_transform(rush_canvas *canvas,
                                               const rush_transform *transform);

/* In the target's pixels, whatever the transform. It replaces the last clip; NULL for none. */
RUSH_API rush_status rush_canvas_set_clip(rush_canvas *canvas, const rush_pixel_rect *clip);

/* The paint is whichever of a colour, a gradient and a pattern was set last. */
RUSH_API rush_status rush_canvas_set_colour(rush_canvas *canvas, rush_colour colour);

typedef struct rush_circle {
    rush_vec2 centre;
    double radius;
} rush_circle;

typedef struct rush_stop {
    double offset; /* 0 on the first circle, 1 on the second */
    rush_colour colour;
} rush_stop;

/* Stops come in any order; two at one offset make a step, from the earlier to the later. Colours
 * are mixed with straight alpha. With no stops, or equal circles, the paint is transparent. */
typedef struct rush_gradient {
    rush_circle from, to;
    const rush_stop *stops; /* copied */
    int32_t stop_count;
} rush_gradient;

RUSH_API rush_status rush_canvas_set_gradient(rush_canvas *canvas, const rush_gradient *gradient);

/* A negative size reaches left or up from (x, y); it does not mirror an image. */
typedef struct rush_rect {
    double x, y, width, height;
} rush_rect;

typedef enum rush_filter {
    RUSH_FILTER_BILINEAR,
    RUSH_FILTER_NEAREST, /* a tie goes left and up */
} rush_filter;

/* An image as a paint. Its pixels are not copied: each drawing call reads them as they are then. */
typedef struct rush_pattern {
    rush_buffer image;      /* any format; A8 reads as white */
    rush_pixel_rect source; /* within the image */
    rush_rect destination;  /* the source is stretched over this */
    rush_filter filter;
    bool repeat; /* beyond the destination, in both directions; else transparent there */
} rush_pattern;

/* The whole image, repeated from the origin at one texel a unit, and bilinear. */
RUSH_API rush_pattern rush_default_pattern(rush_buffer image);

RUSH_API rush_status rush_canvas_set_pattern(rush_canvas *canvas, const rush_pattern *pattern);

/* The shapes are anti-aliased. */
RUSH_API rush_status rush_fill_rect(rush_canvas *canvas, rush_rect rect);
RUSH_API rush_status rush_fill_ellipse(rush_canvas *canvas, rush_vec2 centre, rush_vec2 radii);

/* Its last point joins its first. Points that are not finite are left out. */
typedef struct rush_contour {
    const rush_vec2 *points;
    int32_t count;
} rush_contour;

typedef enum rush_fill_rule {
    RUSH_FILL_NONZERO,
    RUSH_FILL_EVEN_ODD,
} rush_fill_rule;

/* The contours hold at most RUSH_MAX_POINTS points in all. */
RUSH_API rush_status rush_fill_polygon(rush_canvas *canvas, const rush_contour *contours,
                                       int32_t contour_count, rush_fill_rule rule);

/* Stretches `source`, in texels, over `destination`; the paint plays no part. A NULL source is the
 * whole image, and what a source holds beyond the image is not drawn. The image may have any format
 * (A8 reads as white), and may share memory with the target. */
RUSH_API rush_status rush_draw_image(rush_canvas *canvas, const rush_buffer *image,
                                     const rush_rect *source, rush_rect destination,
                                     rush_filter filter);

/* Blurs the clip of an A8 target in place, as if all around it were transparent. `sigma` is the
 * Gaussian's standard deviation in pixels: half of a canvas's shadowBlur. */
RUSH_API rush_status rush_blur_mask(rush_canvas *canvas, double sigma);

/* Between straight and premultiplied alpha, in place. Only RGBA8 and BGRA8 pixels change. */
RUSH_API rush_status rush_premultiply(const rush_buffer *buffer);
RUSH_API rush_status rush_unpremultiply(const rush_buffer *buffer);

#endif
