/* draw.h on Blend2D's C API. */
#include "draw.h"

#include <blend2d/blend2d.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char backend_name[] = "blend2d";
const int backend_has_threads = 1;

struct Surface {
    uint8_t *pixels;
    int stride, threads, has_context;
    BLImageCore image;
    BLPatternCore pattern;
    BLContextCore context;
    BLCompOp op;
};

#define CHECK(call) check(call, __LINE__)
static void check(BLResult result, int line)
{
    if (result == BL_SUCCESS) return;
    fprintf(stderr, "blend2d.c:%d: error 0x%x\n", line, result);
    exit(1);
}

static BLRectI rect_of(Box b) { return (BLRectI){b.x0, b.y0, b.x1 - b.x0, b.y1 - b.y0}; }
static BLRectI area_of(Box b, int sx, int sy)
{
    return (BLRectI){sx, sy, b.x1 - b.x0, b.y1 - b.y0};
}

/* Contexts are made on first use and kept. */
static BLContextCore *context(Surface *s, BLCompOp op)
{
    if (!s->has_context) {
        BLContextCreateInfo info = {.thread_count = s->threads > 1 ? (uint32_t)s->threads : 0};
        CHECK(bl_context_init_as(&s->context, &s->image, &info));
        s->has_context = 1;
        s->op = BL_COMP_OP_SRC_OVER;
    }
    if (s->op != op) CHECK(bl_context_set_comp_op(&s->context, s->op = op));
    return &s->context;
}

static BLContextCore *clipped(Surface *s, BLCompOp op, Box clip)
{
    BLContextCore *c = context(s, op);
    BLRectI r = rect_of(clip);
    CHECK(bl_context_clip_to_rect_i(c, &r));
    return c;
}

Surface *surface_new(int width, int height, Format format, int threads)
{
    static const BLFormat formats[] = {
        [ALPHA] = BL_FORMAT_A8, [LIGHT] = BL_FORMAT_PRGB32, [PICTURE] = BL_FORMAT_PRGB32};
    Surface *s = calloc(1, sizeof *s);
    s->stride = (width * (format == ALPHA ? 1 : 4) + 63) & ~63;
    s->pixels = aligned_alloc(64, (size_t)s->stride * height);
    s->threads = threads;
    memset(s->pixels, 0, (size_t)s->stride * height);
    CHECK(bl_image_init_as_from_data(&s->image, width, height, formats[format], s->pixels,
                                     s->stride, BL_DATA_ACCESS_RW, NULL, NULL));
    /* The pattern gets its own handle: sharing one would make the context copy the pixels on write.
     */
    BLImageCore view;
    CHECK(bl_image_init_as_from_data(&view, width, height, formats[format], s->pixels, s->stride,
                                     BL_DATA_ACCESS_READ, NULL, NULL));
    CHECK(bl_pattern_init_as(&s->pattern, &view, NULL, BL_EXTEND_MODE_PAD, NULL));
    bl_image_destroy(&view);
    return s;
}

void surface_sync(Surface *s)
{
    if (s->has_context && s->threads > 1)
        CHECK(bl_context_flush(&s->context, BL_CONTEXT_FLUSH_SYNC));
}

uint8_t *surface_row(Surface *s, int y) { return s->pixels + (size_t)y * s->stride; }

static void blit(Surface *dst, BLCompOp op, Box box, Surface *src, int sx, int sy)
{
    BLRectI area = area_of(box, sx, sy);
    CHECK(
        bl_context_blit_image_i(context(dst, op), &(BLPointI){box.x0, box.y0}, &src->image, &area));
}

static void fill(Surface *dst, BLCompOp op, Box box, uint32_t argb, Surface *mask, int sx, int sy)
{
    BLRectI rect = rect_of(box), area = area_of(box, sx, sy);
    BLContextCore *c = context(dst, op);
    if (mask)
        CHECK(bl_context_fill_mask_i_rgba32(c, &(BLPointI){box.x0, box.y0}, &mask->image, &area,
                                            argb));
    else
        CHECK(bl_context_fill_rect_i_rgba32(c, &rect, argb));
}

void alpha_gradient(Surface *dst, Box box, Point centre, double radius, const Stop *stops,
                    int count)
{
    BLGradientStop list[count];
    for (int i = 0; i < count; i++)
        list[i] = (BLGradientStop){stops[i].at, {(uint64_t)(stops[i].alpha * 65535 + 0.5) << 48}};
    BLRadialGradientValues values = {centre.x, centre.y, centre.x, centre.y, radius, 0};
    BLGradientCore gradient;
    BLRectI rect = rect_of(box);
    CHECK(bl_gradient_init_as(&gradient, BL_GRADIENT_TYPE_RADIAL, &values, BL_EXTEND_MODE_PAD, list,
                              count, NULL));
    CHECK(bl_context_fill_rect_i_ext(context(dst, BL_COMP_OP_SRC_COPY), &rect, &gradient));
    bl_gradient_destroy(&gradient);
}

void alpha_copy(Surface *dst, Box box, Surface *src, int sx, int sy)
{
    blit(dst, BL_COMP_OP_SRC_COPY, box, src, sx, sy);
}

/* Solid erasing copies transparency in: DST_OUT with an opaque colour turns an A8 target white in
 * Blend2D 0.21.2. */
void alpha_erase_mask(Surface *dst, Box box, Surface *mask, int sx, int sy, double opacity)
{
    BLContextCore *c = context(dst, BL_COMP_OP_SRC_COPY);
    bl_context_set_global_alpha(c, opacity);
    fill(dst, BL_COMP_OP_SRC_COPY, box, 0, mask, sx, sy);
    bl_context_set_global_alpha(c, 1);
}

void alpha_erase_rect(Surface *dst, Rect r)
{
    BLRect rect = {r.x0, r.y0, r.x1 - r.x0, r.y1 - r.y0};
    CHECK(bl_context_fill_rect_d_rgba32(context(dst, BL_COMP_OP_SRC_COPY), &rect, 0));
}

void alpha_erase_polygons(Surface *dst, Box clip, const Point *points, const int *sizes, int count)
{
    static BLPathCore path;
    static int has_path;
    if (!has_path) has_path = bl_path_init(&path) == BL_SUCCESS;
    bl_path_clear(&path);
    for (int i = 0; i < count; points += sizes[i++]) {
        bl_path_move_to(&path, points->x, points->y);
        bl_path_poly_to(&path, (const BLPoint *)points + 1, sizes[i] - 1);
    }
    BLContextCore *c = clipped(dst, BL_COMP_OP_SRC_COPY, clip);
    CHECK(bl_context_fill_path_d_rgba32(c, &(BLPoint){0, 0}, &path, 0));
    bl_context_restore_clipping(c);
}

void alpha_erase_ellipse(Surface *dst, Box clip, Point centre, Point radii, double opacity)
{
    BLContextCore *c = clipped(dst, BL_COMP_OP_SRC_COPY, clip);
    BLEllipse ellipse = {centre.x, centre.y, radii.x, radii.y};
    bl_context_set_global_alpha(c, opacity);
    CHECK(bl_context_fill_geometry_rgba32(c, BL_GEOMETRY_TYPE_ELLIPSE, &ellipse, 0));
    bl_context_set_global_alpha(c, 1);
    bl_context_restore_clipping(c);
}

void alpha_erase_image(Surface *dst, Box clip, Surface *image, Affine place, const Point outline[4])
{
    const double m[6] = {place.right.x, place.right.y,  place.down.x,
                         place.down.y,  place.origin.x, place.origin.y};
    BLContextCore *c = clipped(dst, BL_COMP_OP_DST_OUT, clip);
    BLArrayView polygon = {outline, 4};
    CHECK(bl_pattern_apply_transform_op(&image->pattern, BL_TRANSFORM_OP_ASSIGN, m));
    CHECK(bl_context_fill_geometry_ext(c, BL_GEOMETRY_TYPE_POLYGOND, &polygon, &image->pattern));
    bl_context_restore_clipping(c);
}

void light_clear(Surface *dst, Box box) { fill(dst, BL_COMP_OP_SRC_COPY, box, 0, NULL, 0, 0); }

void light_fill(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    fill(dst, BL_COMP_OP_SRC_COPY, box, 0xff000000 | colour, mask, sx, sy);
}

void light_screen(Surface *dst, Box box, uint32_t colour, Surface *mask, int sx, int sy)
{
    fill(dst, BL_COMP_OP_SCREEN, box, 0xff000000 | colour, mask, sx, sy);
}

void light_over(Surface *dst, Box box, Surface *layer, Surface *mask, int sx, int sy)
{
    if (!mask) {
        blit(dst, BL_COMP_OP_SRC_COPY, box, layer, box.x0, box.y0);
        return;
    }
    BLRectI area = area_of(box, sx, sy);
    CHECK(bl_context_fill_mask_i_ext(context(dst, BL_COMP_OP_SRC_COPY), &(BLPointI){box.x0, box.y0},
                                     &mask->image, &area, &layer->pattern));
}

void light_multiply(Surface *picture, Box box, Surface *lightmap, int lightmap_is_opaque)
{
    blit(picture, lightmap_is_opaque ? BL_COMP_OP_MODULATE : BL_COMP_OP_MULTIPLY, box, lightmap,
         box.x0, box.y0);
}

uint32_t light_decode(uint32_t pixel) { return pixel; }
