#include "raster/drawing.h"

#include "base/buffer.h"
#include "kernels/convert.h"
#include "raster/paint.h"

static inline bool is_unbounded(rush_operation operation)
{
    return operation == RUSH_OP_SOURCE_IN || operation == RUSH_OP_SOURCE_OUT ||
           operation == RUSH_OP_DESTINATION_IN || operation == RUSH_OP_DESTINATION_ATOP ||
           operation == RUSH_OP_COPY;
}

static uint32_t times_byte(uint32_t a, uint32_t b) { return (a * b + 127) / 255; }

static uint32_t premultiplied_colour(const rush_canvas *canvas)
{
    const rush_colour colour = canvas->colour;
    const bool swap = canvas->target.format == RUSH_FORMAT_BGRA8;
    const uint32_t alpha = times_byte(colour.a, canvas->alpha);
    return times_byte(swap ? colour.b : colour.r, alpha) | times_byte(colour.g, alpha) << 8 |
           times_byte(swap ? colour.r : colour.b, alpha) << 16 | alpha << 24;
}

bool rush_begin_drawing(Drawing *drawing, rush_canvas *canvas, const Image *image, Box bounds)
{
    begin_transparent(drawing, canvas);
    if (box_is_empty(box_overlap(bounds, canvas->clip))) return true;
    if (image || canvas->paint == PAINT_PATTERN) return rush_use_image(drawing, image, bounds);
    if (canvas->paint == PAINT_GRADIENT)
        rush_use_gradient(drawing, bounds);
    else
        drawing->blend.colour = premultiplied_colour(canvas);
    return true;
}

typedef void BlendFunction(const Blend *blend, const Span *spans, int32_t count);

/* The opaque formats are blended as RGBA8, a piece of a row at a time. */
static void blend_staged(rush_canvas *canvas, BlendFunction *function, Blend blend,
                         const Span *span)
{
    const ConvertKernels *convert = convert_kernels(canvas->isa);
    blend.target = (uint8_t *)canvas->staged;
    for (int32_t y = span->y; y < span->y + span->height; y++) {
        for (int32_t done = 0; done < span->width; done += BATCH_PIXELS) {
            const Span piece = {.width = min_int(span->width - done, BATCH_PIXELS),
                                .height = 1,
                                .coverage = span->coverage ? span->coverage + done : NULL,
                                .source = span->source}; /* a batch's spans are one piece */
            uint8_t *pixels = pixel_at(&canvas->target, span->x + done, y);
            convert->read(pixels, canvas->target.format, canvas->staged, piece.width);
            function(&blend, &piece, 1);
            convert->write(canvas->staged, pixels, canvas->target.format, piece.width);
        }
    }
}

static void blend_spans(rush_canvas *canvas, BlendFunction *function, const Blend *blend,
                        const Span *spans, int32_t count)
{
    if (has_alpha(canvas->target.format))
        function(blend, spans, count);
    else
        for (int32_t i = 0; i < count; i++) blend_staged(canvas, function, *blend, &spans[i]);
}

static void clear_box(const Drawing *drawing, Box box)
{
    if (box_is_empty(box)) return;
    Blend blend = drawing->blend;
    blend.operation = RUSH_OP_COPY;
    blend.colour = 0;
    const Span span = {box.left, box.top, box.right - box.left, box.bottom - box.top, NULL, NULL};
    blend_spans(drawing->canvas, blend_kernels(drawing->canvas->isa)->colour, &blend, &span, 1);
}

/* Clears the clip in reading order, up to (x, y). */
static void clear_until(Drawing *drawing, int32_t x, int32_t y)
{
    const Box clip = drawing->canvas->clip;
    int32_t left = drawing->reached_x, top = drawing->reached_y;
    if (top < y) {
        clear_box(drawing, (Box){left, top, clip.right, top + 1});
        clear_box(drawing, (Box){clip.left, top + 1, clip.right, y});
        left = clip.left;
    }
    clear_box(drawing, (Box){left, y, x, y + 1});
}

static void clear_before(Drawing *drawing, const Span *span)
{
    const Box clip = drawing->canvas->clip;
    const int32_t right = span->x + span->width, last = span->y + span->height - 1;
    clear_until(drawing, span->x, span->y);
    clear_box(drawing, (Box){right, span->y, clip.right, last});
    clear_box(drawing, (Box){clip.left, span->y + 1, span->x, last + 1});
    drawing->reached_x = right;
    drawing->reached_y = last;
}

static void draw_batch(const Drawing *drawing, int32_t count, int32_t used)
{
    rush_canvas *canvas = drawing->canvas;
    const rush_isa isa = canvas->isa;
    Span *spans = canvas->batch_spans;
    uint32_t *pixels = canvas->batch;
    const int32_t size = (used + 3 * GRAIN) & -(4 * GRAIN);

    if (drawing->kind == SOURCE_RADIAL)
        gradient_kernels(isa)->shade(&drawing->radial, spans, count, pixels, size);
    else if (drawing->kind == SOURCE_TEXTURE)
        texture_kernels(isa)->shade(&drawing->texture, spans, count);
    else
        for (int32_t i = 0; i < count; i++) rush_read_shifted(drawing, &spans[i]);

    if (canvas->alpha < 255) blend_kernels(isa)->fade(pixels, size, canvas->alpha);
    if (drawing->blend.is_mask) {
        uint8_t *bytes = (uint8_t *)pixels;
        convert_kernels(isa)->write(pixels, bytes, RUSH_FORMAT_A8, size);
        for (int32_t i = 0; i < count; i++) spans[i].source = bytes + (spans[i].source - bytes) / 4;
    } else if (drawing->swaps_red_and_blue) {
        convert_kernels(isa)->write(pixels, pixels, RUSH_FORMAT_BGRA8, size);
    }
    blend_spans(canvas, blend_kernels(isa)->sources, &drawing->blend, spans, count);
}

/* Cuts the spans into pieces one row high, and gives each its place in a batch. */
static void draw_in_batches(const Drawing *drawing, const Span *spans, int32_t count)
{
    Span *const pieces = drawing->canvas->batch_spans;
    uint32_t *const pixels = drawing->canvas->batch;
    int32_t made = 0, used = 0;
    for (int32_t i = 0; i < count; i++) {
        const Span span = spans[i];
        for (int32_t y = span.y; y < span.y + span.height; y++) {
            for (int32_t done = 0; done < span.width;) {
                const int32_t taken = min_int(span.width - done, BATCH_PIXELS - used);
                pieces[made++] = (Span){span.x + done,
                                        y,
                                        taken,
                                        1,
                                        span.coverage ? span.coverage + done : NULL,
                                        (uint8_t *)(pixels + used)};
                done += taken;
                used += whole_grains(taken);
                if (used < BATCH_PIXELS) continue;
                draw_batch(drawing, made, used);
                made = used = 0;
            }
        }
    }
    if (made > 0) draw_batch(drawing, made, used);
}

void rush_draw_spans(Drawing *drawing, const Span *spans, int32_t count)
{
    rush_canvas *canvas = drawing->canvas;
    if (is_unbounded(canvas->operation))
        for (int32_t i = 0; i < count; i++) clear_before(drawing, &spans[i]);
    if (drawing->kind == SOURCE_COLOUR)
        blend_spans(canvas, blend_kernels(canvas->isa)->colour, &drawing->blend, spans, count);
    else
        draw_in_batches(drawing, spans, count);
}

/* Whether the blend can read the image's own bytes for the box. */
static bool lies_ready(const Drawing *drawing, Box box)
{
    if (drawing->kind != SOURCE_SHIFTED) return false;
    const rush_buffer *image = &drawing->shifted.buffer;
    const Box texels = box_moved(box, drawing->shifted.x, drawing->shifted.y);
    return drawing->canvas->alpha == 255 && image->format == drawing->canvas->target.format &&
           has_alpha(image->format) && lies_within(texels, box_of_buffer(image));
}

void rush_draw_box(Drawing *drawing, Box box)
{
    box = box_overlap(box, drawing->canvas->clip);
    if (box_is_empty(box)) return;
    Span span = {box.left, box.top, box.right - box.left, box.bottom - box.top, NULL, NULL};
    if (!lies_ready(drawing, box)) {
        rush_draw_spans(drawing, &span, 1);
        return;
    }
    const Shifted *image = &drawing->shifted;
    span.source = pixel_at(&image->buffer, box.left + image->x, box.top + image->y);
    drawing->blend.source_stride = image->buffer.stride;
    if (is_unbounded(drawing->blend.operation)) clear_before(drawing, &span);
    blend_kernels(drawing->canvas->isa)->sources(&drawing->blend, &span, 1);
}

void rush_end_drawing(Drawing *drawing)
{
    const Box clip = drawing->canvas->clip;
    if (is_unbounded(drawing->blend.operation)) clear_until(drawing, clip.right, clip.bottom - 1);
}

bool rush_first_band(rush_canvas *canvas, Box bounds, Band *band)
{
    /* Aligned spans are faster, but would add a grain to each row of a narrow shape. */
    const int32_t x = bounds.right - bounds.left > 4 * GRAIN ? bounds.left & -GRAIN : bounds.left;
    const int32_t width = whole_grains(bounds.right - x);
    if (!RESERVE_SCRATCH(canvas, coverage, BAND_ROWS * width + SPARE_BYTES)) return false;
    *band = (Band){.x = x,
                   .width = width,
                   .y = max_int(bounds.top, canvas->clip.top),
                   .left = canvas->clip.left,
                   .right = canvas->clip.right,
                   .coverage = canvas->coverage.items,
                   .spans = canvas->band_spans};
    if (!box_is_empty(box_overlap(bounds, canvas->clip))) next_band(canvas, bounds, band);
    return true;
}
