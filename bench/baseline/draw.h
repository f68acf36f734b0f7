/* The drawing interface between the pipeline (peer.c) and a rasterizer (cairo.c or blend2d.c).
 * Each function is one or two calls into the library; no back end has a per-frame pixel loop of its
 * own. */
#ifndef PEER_DRAW_H
#define PEER_DRAW_H

#include <stdint.h>

typedef struct {
    int x0, y0, x1, y1;
} Box; /* whole pixels, x1 and y1 excluded */
typedef struct {
    double x0, y0, x1, y1;
} Rect;
typedef struct {
    double x, y;
} Point;
typedef struct {
    Point origin, right, down;
} Affine; /* texel (u, v) lands on origin + u right + v down */
typedef struct {
    double at, alpha;
} Stop;

typedef enum {
    ALPHA,   /* 8 bits: glows, masks, shadow images and the scratch surface */
    LIGHT,   /* 32 bits, in whatever encoding the back end screens fastest */
    PICTURE, /* opaque 0xffRRGGBB */
} Format;

typedef struct Surface Surface;

extern const char backend_name[];
extern const int backend_has_threads;

/* With threads > 1, drawing on the surface is queued: its sources must stay unchanged until
 * surface_sync. */
Surface *surface_new(int width, int height, Format format, int threads);
void surface_sync(Surface *s);
uint8_t *surface_row(Surface *s, int y);

/* Alpha surfaces. (sx, sy) is the source pixel for the box's corner. Erasing multiplies by 1 -
 * coverage. */
void alpha_gradient(Surface *dst, Box box, Point centre, double radius, const Stop *stops,
                    int count);
void alpha_copy(Surface *dst, Box box, Surface *src, int sx, int sy);
void alpha_erase_mask(Surface *dst, Box box, Surface *mask, int sx, int sy, double opacity);
void alpha_erase_rect(Surface *dst, Rect rect);
void alpha_erase_polygons(Surface *dst, Box clip, const Point *points, const int *sizes, int count);
void alpha_erase_ellipse(Surface *dst, Box clip, Point centre, Point radii, double opacity);
void alpha_erase_image(Surface *dst, Box clip, Surface *image, Affine place,
                       const Point outline[4]);

/* Light surfaces. Colours are 0xRRGGBB. A null mask is 1 everywhere. */
void light_clear(Surface *dst, Box box);
void light_fill(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy);
void light_screen(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy);
void light_over(Surface *dst, Box box, Surface *layer, Surface *mask, int sx, int sy);
void light_multiply(Surface *picture, Box box, Surface *lightmap, int lightmap_is_opaque);
uint32_t light_decode(uint32_t pixel); /* to premultiplied 0xAARRGGBB, for saving */

#endif
