#include "base/buffer.h"
#include "base/status.h"
#include "kernels/convert.h"
#include "raster/paint.h"
#include "raster/shape.h"

static Transform stretching(Rect from, Rect to)
{
    const double x = (to.right - to.left) / (from.right - from.left);
    const double y = (to.bottom - to.top) / (from.bottom - from.top);
    return (Transform){x, 0, 0, y, to.left - from.left * x, to.top - from.top * y};
}

static rush_status check_image(rush_canvas *canvas, const rush_buffer *image, rush_filter filter)
{
    rush_status status = rush_check_buffer(image);
    rush_check_choice(&status, "filter", filter, RUSH_FILTER_NEAREST);
    if (status.code == RUSH_OK) canvas->last_image = *image;
    return status;
}

/* Checking costs as much as drawing a small sprite, and sprites come from a few sheets. */
static bool is_known_good(const rush_canvas *canvas, const rush_buffer *image, rush_filter filter)
{
    const rush_buffer *last = &canvas->last_image;
    return image->pixels == last->pixels && image->width == last->width &&
           image->height == last->height && image->stride == last->stride &&
           image->format == last->format && (uint32_t)filter <= RUSH_FILTER_NEAREST;
}

rush_pattern rush_default_pattern(rush_buffer image)
{
    return (rush_pattern){.image = image,
                          .source = {0, 0, image.width, image.height},
                          .destination = {0, 0, image.width, image.height},
                          .filter = RUSH_FILTER_BILINEAR,
                          .repeat = true};
}

rush_status rush_canvas_set_pattern(rush_canvas *canvas, const rush_pattern *pattern)
{
    REQUIRE(canvas);
    REQUIRE(pattern);
    TRY(check_image(canvas, &pattern->image, pattern->filter));
    const rush_pixel_rect source = pattern->source;
    rush_status status = success();
    rush_check_range(&status, "source.x", source.x, 0, pattern->image.width);
    rush_check_range(&status, "source.y", source.y, 0, pattern->image.height);
    rush_check_range(&status, "source.width", source.width, 0,
                     (double)pattern->image.width - source.x);
    rush_check_range(&status, "source.height", source.height, 0,
                     (double)pattern->image.height - source.y);
    TRY(status);
    canvas->paint = PAINT_PATTERN;
    canvas->pattern = *pattern;
    return success();
}

/* False if it paints nothing. */
static bool image_of_pattern(const rush_pattern *pattern, Image *image)
{
    const rush_pixel_rect s = pattern->source;
    const Rect destination = rect_of(pattern->destination);
    if (s.width == 0 || s.height == 0 || !has_area(destination)) return false;
    *image = (Image){part_of(&pattern->image, (Box){s.x, s.y, s.x + s.width, s.y + s.height}),
                     stretching(destination, (Rect){0, 0, s.width, s.height}),
                     pattern->repeat ? BEYOND_REPEATED : BEYOND_TRANSPARENT, pattern->filter};
    return true;
}

typedef struct {
    uintptr_t start, end;
} Addresses;

static Addresses addresses_of(const rush_buffer *buffer)
{
    const uintptr_t top = (uintptr_t)buffer->pixels;
    const uintptr_t bottom = (uintptr_t)pixel_at(buffer, 0, buffer->height - 1);
    const uintptr_t row = (uintptr_t)buffer->width * (uintptr_t)format_size(buffer->format);
    return top < bottom ? (Addresses){top, bottom + row} : (Addresses){bottom, top + row};
}

static inline bool may_share_memory(const rush_buffer *image, const rush_buffer *target)
{
    const Addresses a = addresses_of(image), b = addresses_of(target);
    return a.start < b.end && b.start < a.end;
}

static bool suits_sampler(const rush_buffer *image)
{
    return has_alpha(image->format) && format_size(image->format) == 4 &&
           fabs((double)image->stride) * (image->height + 1) < INT32_MAX;
}

/* Points `image` at an RGBA8 copy of itself. */
static bool copy_image(rush_canvas *canvas, rush_buffer *image)
{
    if (!RESERVE_SCRATCH(canvas, image_copy, (size_t)image->width * (size_t)image->height))
        return false;
    uint32_t *copy = canvas->image_copy.items;
    for (int32_t y = 0; y < image->height; y++)
        convert_kernels(canvas->isa)
            ->read(pixel_at(image, 0, y), image->format, copy + y * image->width, image->width);
    *image = (rush_buffer){copy, image->width, image->height, image->width * 4, RUSH_FORMAT_RGBA8};
    return true;
}

/* Enough to outweigh the rounding of a float that is worked out from these, over the bounds. */
static float rounding_margin(float start, float per_x, float per_y, Box bounds)
{
    return (fabsf(start) + fabsf(per_x) * (float)(bounds.right - bounds.left) +
            fabsf(per_y) * (float)(bounds.bottom - bounds.top)) *
           0x1p-22F;
}

static Mapping texel_mapping(const Image *image, Transform to_texels, Box bounds)
{
    if (image->beyond == BEYOND_REPEATED) {
        /* Floats are precise only near the first tile. */
        const Vec2 at = transformed(&to_texels, (Vec2){bounds.left, bounds.top});
        to_texels.e -= at.x - fmod(at.x, image->buffer.width);
        to_texels.f -= at.y - fmod(at.y, image->buffer.height);
    }
    Mapping mapping = mapping_over(&to_texels, bounds);
    if (image->filter == RUSH_FILTER_NEAREST) {
        /* Ties go left and up. */
        mapping.u -= rounding_margin(mapping.u, mapping.ux, mapping.uy, bounds);
        mapping.v -= rounding_margin(mapping.v, mapping.vx, mapping.vy, bounds);
    }
    return mapping;
}

static void use_shifted(Drawing *drawing, const rush_buffer *image, int32_t x, int32_t y,
                        Beyond beyond)
{
    drawing->kind = SOURCE_SHIFTED;
    drawing->swaps_red_and_blue = drawing->canvas->target.format == RUSH_FORMAT_BGRA8;
    drawing->shifted = (Shifted){*image, x, y, beyond};
}

bool rush_use_image(Drawing *drawing, const Image *image, Box bounds)
{
    rush_canvas *canvas = drawing->canvas;
    Image pattern;
    if (!image && !image_of_pattern(&canvas->pattern, &pattern)) return true;
    if (!image) image = &pattern;

    const Transform to_texels = composed(&image->to_texels, &canvas->inverse);
    const bool shifted = is_shift(&to_texels);
    rush_buffer buffer = image->buffer;
    if ((may_share_memory(&buffer, &canvas->target) || !(shifted || suits_sampler(&buffer))) &&
        !copy_image(canvas, &buffer))
        return false;

    if (shifted) {
        use_shifted(drawing, &buffer, (int32_t)to_texels.e, (int32_t)to_texels.f, image->beyond);
        return true;
    }
    drawing->kind = SOURCE_TEXTURE;
    drawing->swaps_red_and_blue =
        (canvas->target.format == RUSH_FORMAT_BGRA8) != (buffer.format == RUSH_FORMAT_BGRA8);
    drawing->texture = (Texture){texel_mapping(image, to_texels, bounds),
                                 buffer.pixels,
                                 buffer.width,
                                 buffer.height,
                                 (int32_t)buffer.stride,
                                 image->beyond,
                                 image->filter == RUSH_FILTER_BILINEAR};
    return true;
}

static int32_t wrapped(int32_t position, int32_t size) { return (position % size + size) % size; }

/* A clamped image is drawn only within its own rectangle, so it needs no case of its own. */
void rush_read_shifted(const Drawing *drawing, const Span *span)
{
    const rush_buffer *image = &drawing->shifted.buffer;
    const ConvertKernels *convert = convert_kernels(drawing->canvas->isa);
    uint32_t *pixels = (uint32_t *)span->source;
    int32_t x = span->x + drawing->shifted.x, y = span->y + drawing->shifted.y;
    if (drawing->shifted.beyond == BEYOND_REPEATED) {
        x = wrapped(x, image->width);
        y = wrapped(y, image->height);
        const int32_t tile = min_int(span->width, image->width),
                      first = min_int(tile, image->width - x);
        convert->read(pixel_at(image, x, y), image->format, pixels, first);
        convert->read(pixel_at(image, 0, y), image->format, pixels + first, tile - first);
        for (int32_t done = tile; done < span->width; done *= 2)
            memcpy(pixels + done, pixels, 4 * (size_t)min_int(done, span->width - done));
        return;
    }
    const Box inside = box_overlap((Box){x, y, x + span->width, y + 1}, box_of_buffer(image));
    const int32_t count = box_is_empty(inside) ? 0 : inside.right - inside.left;
    if (count < span->width) memset(pixels, 0, 4 * (size_t)span->width);
    if (count > 0)
        convert->read(pixel_at(image, inside.left, y), image->format, pixels + (inside.left - x),
                      count);
}

/* Cuts the source to the image, and the destination in proportion. */
static void cut_source(Rect whole, Rect *source, Rect *destination)
{
    const Rect kept = rect_overlap(*source, whole);
    const Transform t = stretching(*source, *destination);
    if (kept.left > source->left) destination->left = kept.left * t.a + t.e;
    if (kept.top > source->top) destination->top = kept.top * t.d + t.f;
    if (kept.right < source->right) destination->right = kept.right * t.a + t.e;
    if (kept.bottom < source->bottom) destination->bottom = kept.bottom * t.d + t.f;
    *source = kept;
}

static bool stretch_image(rush_canvas *canvas, const rush_buffer *image, const rush_rect *source,
                          const rush_rect *destination, rush_filter filter)
{
    const Rect whole = {0, 0, image->width, image->height};
    Rect from = source ? rect_of(*source) : whole, to = rect_of(*destination);
    if (from.left < 0 || from.top < 0 || from.right > whole.right || from.bottom > whole.bottom)
        cut_source(whole, &from, &to);
    if (!can_draw(canvas) || !has_area(from) || !has_area(to)) return true;

    /* As on a canvas, the filter may reach the texels around the source. */
    const Box texels = box_overlap((Box){(int32_t)from.left - 1, (int32_t)from.top - 1,
                                         (int32_t)from.right + 2, (int32_t)from.bottom + 2},
                                   box_of_buffer(image));
    const Image paint = {part_of(image, texels),
                         stretching(to, rect_moved(from, (Vec2){-texels.left, -texels.top})),
                         BEYOND_CLAMPED, filter};
    return rush_draw_rect(canvas, &paint, to);
}

/* The usual case, texel for pixel, which needs no geometry. False if this is not that case. */
static bool put_image(rush_canvas *canvas, const rush_buffer *image, const rush_rect *source,
                      const rush_rect *destination)
{
    Box texels = box_of_buffer(image);
    if (source) {
        if (!is_whole_rect(source)) return false;
        texels = box_of_whole_rect(source);
    }
    if (!canvas->is_shifted || box_is_empty(canvas->clip) ||
        !lies_within(texels, box_of_buffer(image)) ||
        destination->width != texels.right - texels.left ||
        destination->height != texels.bottom - texels.top || !is_small_whole(destination->x) ||
        !is_small_whole(destination->y) || may_share_memory(image, &canvas->target))
        return false;

    const int32_t x = (int32_t)(destination->x + canvas->transform.e) - texels.left;
    const int32_t y = (int32_t)(destination->y + canvas->transform.f) - texels.top;
    Drawing drawing;
    begin_transparent(&drawing, canvas);
    use_shifted(&drawing, image, -x, -y, BEYOND_CLAMPED);
    rush_draw_box(&drawing, box_moved(texels, x, y));
    rush_end_drawing(&drawing);
    return true;
}

rush_status rush_draw_image(rush_canvas *canvas, const rush_buffer *image, const rush_rect *source,
                            rush_rect destination, rush_filter filter)
{
    REQUIRE(canvas);
    REQUIRE(image);
    if (!is_known_good(canvas, image, filter)) TRY(check_image(canvas, image, filter));
    if (put_image(canvas, image, source, &destination) ||
        stretch_image(canvas, image, source, &destination, filter))
        return success();
    return out_of_memory();
}
