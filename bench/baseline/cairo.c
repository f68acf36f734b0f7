/* draw.h on Cairo's image back end.
 *
 * Cairo hands its compositing to pixman, which has no SIMD code for SCREEN or MULTIPLY. It has for
 * component-alpha OUT_REVERSE, dst *= 1 - src per channel, but Cairo does not expose that. So by
 * default the whole-pixel blits call pixman directly, and a light surface holds darkness (alpha -
 * light), which turns both blends into that operator. Compile with -DPURE_CAIRO to use nothing but
 * Cairo's API. */
#include "draw.h"

#include <cairo.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifndef PURE_CAIRO
#include <pixman.h>
#endif

#ifdef PURE_CAIRO
const char backend_name[] = "cairo";
#else
const char backend_name[] = "cairo+pixman";
#endif
const int backend_has_threads = 0;

struct Surface {
    uint8_t *pixels;
    int stride;
    cairo_surface_t *surface;
    cairo_pattern_t *pattern;
    cairo_t *cr;
#ifndef PURE_CAIRO
    pixman_image_t *image;
    pixman_image_t *channels; /* the same pixels as a component-alpha mask */
#endif
};

Surface *surface_new(int width, int height, Format format, int threads)
{
    (void)threads;
    Surface *s = calloc(1, sizeof *s);
    s->stride = (width * (format == ALPHA ? 1 : 4) + 63) & ~63;
    s->pixels = aligned_alloc(64, (size_t)s->stride * height);
    memset(s->pixels, 0, (size_t)s->stride * height);
    s->surface = cairo_image_surface_create_for_data(
        s->pixels, format == ALPHA ? CAIRO_FORMAT_A8 : CAIRO_FORMAT_ARGB32, width, height,
        s->stride);
    s->pattern = cairo_pattern_create_for_surface(s->surface);
    cairo_pattern_set_filter(s->pattern, CAIRO_FILTER_BILINEAR);
    s->cr = cairo_create(s->surface);
    cairo_set_antialias(s->cr, CAIRO_ANTIALIAS_FAST);
    cairo_set_tolerance(s->cr, 0.1);
#ifndef PURE_CAIRO
    pixman_format_code_t code = format == ALPHA ? PIXMAN_a8 : PIXMAN_a8r8g8b8;
    s->image = pixman_image_create_bits(code, width, height, (uint32_t *)s->pixels, s->stride);
    s->channels = pixman_image_create_bits(code, width, height, (uint32_t *)s->pixels, s->stride);
    pixman_image_set_component_alpha(s->channels, 1);
#endif
    return s;
}

void surface_sync(Surface *s) { (void)s; }
uint8_t *surface_row(Surface *s, int y) { return s->pixels + (size_t)y * s->stride; }

static cairo_t *with_box(Surface *s, cairo_operator_t op, Box b)
{
    cairo_set_operator(s->cr, op);
    cairo_rectangle(s->cr, b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0);
    return s->cr;
}

static cairo_t *clipped(Surface *s, cairo_operator_t op, Box clip)
{
    cairo_clip(with_box(s, op, clip));
    return s->cr;
}

static void add_polygon(cairo_t *cr, const Point *points, int size)
{
    cairo_move_to(cr, points[0].x, points[0].y);
    for (int i = 1; i < size; i++) cairo_line_to(cr, points[i].x, points[i].y);
    cairo_close_path(cr);
}

void alpha_gradient(Surface *dst, Box box, Point centre, double radius, const Stop *stops,
                    int count)
{
    cairo_pattern_t *gradient =
        cairo_pattern_create_radial(centre.x, centre.y, 0, centre.x, centre.y, radius);
    for (int i = 0; i < count; i++)
        cairo_pattern_add_color_stop_rgba(gradient, stops[i].at, 0, 0, 0, stops[i].alpha);
    cairo_set_source(dst->cr, gradient);
    cairo_fill(with_box(dst, CAIRO_OPERATOR_SOURCE, box));
    cairo_pattern_destroy(gradient);
}

void alpha_erase_rect(Surface *dst, Rect r)
{
    cairo_set_operator(dst->cr, CAIRO_OPERATOR_DEST_OUT);
    cairo_set_source_rgb(dst->cr, 0, 0, 0);
    cairo_rectangle(dst->cr, r.x0, r.y0, r.x1 - r.x0, r.y1 - r.y0);
    cairo_fill(dst->cr);
}

/* SOURCE with a solid colour is the case Cairo's span renderer writes straight into an A8 surface.
 */
void alpha_erase_polygons(Surface *dst, Box clip, const Point *points, const int *sizes, int count)
{
    cairo_t *cr = clipped(dst, CAIRO_OPERATOR_SOURCE, clip);
    for (int i = 0; i < count; points += sizes[i++]) add_polygon(cr, points, sizes[i]);
    cairo_set_source_rgba(cr, 0, 0, 0, 0);
    cairo_fill(cr);
    cairo_reset_clip(cr);
}

void alpha_erase_ellipse(Surface *dst, Box clip, Point centre, Point radii, double opacity)
{
    cairo_t *cr = clipped(dst, CAIRO_OPERATOR_DEST_OUT, clip);
    cairo_set_matrix(cr, &(cairo_matrix_t){radii.x, 0, 0, radii.y, centre.x, centre.y});
    cairo_arc(cr, 0, 0, 1, 0, 2 * M_PI);
    cairo_identity_matrix(cr);
    cairo_set_source_rgba(cr, 0, 0, 0, opacity);
    cairo_fill(cr);
    cairo_reset_clip(cr);
}

void alpha_erase_image(Surface *dst, Box clip, Surface *image, Affine place, const Point outline[4])
{
    cairo_matrix_t m = {place.right.x, place.right.y,  place.down.x,
                        place.down.y,  place.origin.x, place.origin.y};
    if (cairo_matrix_invert(&m) != CAIRO_STATUS_SUCCESS) return;
    (void)outline; /* one blit over the clip box is much quicker than Cairo's blit for each span of
                      the outline */
    cairo_pattern_set_matrix(image->pattern, &m);
    cairo_set_source(dst->cr, image->pattern);
    cairo_fill(with_box(dst, CAIRO_OPERATOR_DEST_OUT, clip));
}

#ifdef PURE_CAIRO

static cairo_pattern_t *shifted(Surface *s, int dx, int dy)
{
    cairo_pattern_set_matrix(s->pattern, &(cairo_matrix_t){1, 0, 0, 1, dx, dy});
    return s->pattern;
}

/* Paints the current source over the box, through the mask if there is one. */
static void paint(Surface *dst, cairo_operator_t op, Box box, Surface *mask, int sx, int sy)
{
    if (!mask) {
        cairo_fill(with_box(dst, op, box));
        return;
    }
    cairo_mask(clipped(dst, op, box), shifted(mask, sx - box.x0, sy - box.y0));
    cairo_reset_clip(dst->cr);
}

static void set_colour(Surface *s, uint32_t c)
{
    cairo_set_source_rgb(s->cr, (c >> 16) / 255.0, (c >> 8 & 255) / 255.0, (c & 255) / 255.0);
}

void alpha_copy(Surface *dst, Box box, Surface *src, int sx, int sy)
{
    cairo_set_source(dst->cr, shifted(src, sx - box.x0, sy - box.y0));
    paint(dst, CAIRO_OPERATOR_SOURCE, box, NULL, 0, 0);
}

void alpha_erase_mask(Surface *dst, Box box, Surface *mask, int sx, int sy, double opacity)
{
    cairo_set_source_rgba(dst->cr, 0, 0, 0, opacity);
    paint(dst, CAIRO_OPERATOR_DEST_OUT, box, mask, sx, sy);
}

void light_clear(Surface *dst, Box box) { paint(dst, CAIRO_OPERATOR_CLEAR, box, NULL, 0, 0); }

void light_fill(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    set_colour(dst, colour);
    paint(dst, CAIRO_OPERATOR_OVER, box, mask, sx, sy);
}

void light_screen(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    set_colour(dst, colour);
    paint(dst, CAIRO_OPERATOR_SCREEN, box, mask, sx, sy);
}

void light_over(Surface *dst, Box box, Surface *layer, Surface *mask, int sx, int sy)
{
    cairo_set_source(dst->cr, layer->pattern);
    paint(dst, mask ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE, box, mask, sx, sy);
}

void light_multiply(Surface *picture, Box box, Surface *lightmap, int lightmap_is_opaque)
{
    (void)lightmap_is_opaque;
    cairo_set_source(picture->cr, lightmap->pattern);
    paint(picture, CAIRO_OPERATOR_MULTIPLY, box, NULL, 0, 0);
}

uint32_t light_decode(uint32_t pixel) { return pixel; }

#else

static pixman_image_t *solid(uint32_t c)
{
    pixman_color_t colour = {(c >> 16 & 255) * 257, (c >> 8 & 255) * 257, (c & 255) * 257,
                             (c >> 24) * 257};
    return pixman_image_create_solid_fill(&colour);
}

static void composite(pixman_op_t op, Surface *dst, Box b, pixman_image_t *src, int sx, int sy,
                      pixman_image_t *mask, int mx, int my)
{
    pixman_image_composite32(op, src, mask, dst->image, sx, sy, mx, my, b.x0, b.y0, b.x1 - b.x0,
                             b.y1 - b.y0);
}

static void paint(pixman_op_t op, Surface *dst, Box box, uint32_t argb, pixman_image_t *mask,
                  int sx, int sy)
{
    pixman_image_t *src = solid(argb);
    composite(op, dst, box, src, 0, 0, mask, sx, sy);
    pixman_image_unref(src);
}

static void set_pixels(Surface *dst, Box b, uint32_t argb)
{
    pixman_fill((uint32_t *)dst->pixels, dst->stride / 4, 32, b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0,
                argb);
}

void alpha_copy(Surface *dst, Box box, Surface *src, int sx, int sy)
{
    composite(PIXMAN_OP_SRC, dst, box, src->image, sx, sy, NULL, 0, 0);
}

void alpha_erase_mask(Surface *dst, Box box, Surface *mask, int sx, int sy, double opacity)
{
    paint(PIXMAN_OP_OUT_REVERSE, dst, box, (uint32_t)(opacity * 255 + 0.5) << 24,
          mask ? mask->image : NULL, sx, sy);
}

void light_clear(Surface *dst, Box box) { set_pixels(dst, box, 0); }

void light_fill(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    if (mask)
        paint(PIXMAN_OP_OVER, dst, box, ~colour, mask->image, sx, sy);
    else
        set_pixels(dst, box, ~colour);
}

void light_screen(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    pixman_image_t *channels = solid(colour); /* alpha 0, so the destination keeps its own */
    pixman_image_set_component_alpha(channels, 1);
    composite(PIXMAN_OP_OUT_REVERSE, dst, box, mask->image, sx, sy, channels, 0, 0);
    pixman_image_unref(channels);
}

void light_over(Surface *dst, Box box, Surface *layer, Surface *mask, int sx, int sy)
{
    composite(mask ? PIXMAN_OP_OVER : PIXMAN_OP_SRC, dst, box, layer->image, box.x0, box.y0,
              mask ? mask->image : NULL, sx, sy);
}

/* Black through the darkness: picture *= 1 - darkness, and it stays opaque. pixman has a fast path
 * for exactly this. */
void light_multiply(Surface *picture, Box box, Surface *lightmap, int lightmap_is_opaque)
{
    (void)lightmap_is_opaque;
    paint(PIXMAN_OP_OVER, picture, box, 0xff000000, lightmap->channels, box.x0, box.y0);
}

uint32_t light_decode(uint32_t pixel)
{
    uint32_t alpha = pixel >> 24, out = alpha << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t dark = pixel >> shift & 255;
        out |= (dark < alpha ? alpha - dark : 0) << shift;
    }
    return out;
}

#endif
