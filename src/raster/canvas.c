#include "raster/canvas.h"

#include "base/buffer.h"
#include "base/status.h"

#include <rushlight/limits.h>

static const Box EVERYWHERE = {0, 0, RUSH_MAX_SIDE, RUSH_MAX_SIDE};

rush_canvas_config rush_default_canvas_config(void)
{
    return (rush_canvas_config){.isa = RUSH_ISA_BEST};
}

rush_status rush_canvas_create(const rush_buffer *target, const rush_canvas_config *config,
                               rush_canvas **canvas)
{
    REQUIRE(target);
    REQUIRE(canvas);
    rush_canvas_config chosen = config ? *config : rush_default_canvas_config();
    TRY(rush_check_buffer(target));
    TRY(rush_choose_isa(chosen.isa, &chosen.isa));
    TRY(rush_choose_allocator(&chosen.allocator, &chosen.allocator));

    rush_canvas *made = rush_allocate_zeroed(&chosen.allocator, 1, sizeof *made);
    if (!made) return out_of_memory();
    made->allocator = chosen.allocator;
    made->isa = chosen.isa;
    made->target = *target;
    made->alpha = made->colour.a = 255;
    made->transform = made->inverse = IDENTITY;
    made->has_inverse = made->is_shifted = true;
    made->wanted_clip = EVERYWHERE;
    made->clip = box_of_buffer(target);
    *canvas = made;
    return success();
}

void rush_canvas_destroy(rush_canvas *canvas)
{
    if (!canvas) return;
    const rush_allocator allocator = canvas->allocator;
    const void *const blocks[] = {
        canvas->gradient.stops.items, canvas->gradient.ramps.items, canvas->sorted_stops.items,
        canvas->edges.items,          canvas->first_edges.items,    canvas->cells.items,
        canvas->coverage.items,       canvas->image_copy.items,     canvas->coarse_mask.items,
        canvas->blur_rows.items,      canvas->column_sums.items,    canvas};
    for (size_t i = 0; i < COUNT_OF(blocks); i++) rush_release(&allocator, blocks[i]);
}

rush_status rush_canvas_set_target(rush_canvas *canvas, const rush_buffer *target)
{
    REQUIRE(canvas);
    REQUIRE(target);
    TRY(rush_check_buffer(target));
    canvas->target = *target;
    canvas->clip = box_overlap(canvas->wanted_clip, box_of_buffer(target));
    return success();
}

const char *rush_operation_name(rush_operation operation)
{
    static const char *const names[RUSH_OP_COUNT] = {
        "source-over",    "source-in",       "source-out",       "source-atop", "destination-over",
        "destination-in", "destination-out", "destination-atop", "copy",        "xor",
        "lighter",        "multiply",        "screen",           "darken",      "lighten"};
    return (uint32_t)operation < RUSH_OP_COUNT ? names[operation] : NULL;
}

rush_status rush_canvas_set_operation(rush_canvas *canvas, rush_operation operation)
{
    REQUIRE(canvas);
    rush_status status = success();
    rush_check_choice(&status, "operation", operation, RUSH_OP_COUNT - 1);
    TRY(status);
    canvas->operation = operation;
    return success();
}

rush_status rush_canvas_set_alpha(rush_canvas *canvas, double alpha)
{
    REQUIRE(canvas);
    rush_status status = success();
    rush_check_fraction(&status, "alpha", alpha);
    TRY(status);
    canvas->alpha = (uint8_t)(alpha * 255 + 0.5);
    return success();
}

rush_status rush_canvas_set_transform(rush_canvas *canvas, const rush_transform *transform)
{
    REQUIRE(canvas);
    if (!transform) transform = &IDENTITY;
    if (!is_finite_transform(transform))
        return rush_fail(RUSH_ERROR_ARGUMENT, "transform", "must be finite");
    canvas->transform = *transform;
    canvas->inverse = inverted(transform);
    canvas->is_shifted = is_shift(transform);
    canvas->has_inverse = is_finite_transform(&canvas->inverse);
    return success();
}

static int32_t far_side(int32_t start, int32_t size)
{
    return (int32_t)clamp((double)start + size, 0, RUSH_MAX_SIDE);
}

rush_status rush_canvas_set_clip(rush_canvas *canvas, const rush_pixel_rect *clip)
{
    REQUIRE(canvas);
    if (clip && (clip->width < 0 || clip->height < 0))
        return rush_fail(RUSH_ERROR_ARGUMENT, "clip", "has the negative size %d x %d",
                         (int)clip->width, (int)clip->height);
    canvas->wanted_clip = clip ? (Box){clip->x, clip->y, far_side(clip->x, clip->width),
                                       far_side(clip->y, clip->height)}
                               : EVERYWHERE;
    canvas->clip = box_overlap(canvas->wanted_clip, box_of_buffer(&canvas->target));
    return success();
}

rush_status rush_canvas_set_colour(rush_canvas *canvas, rush_colour colour)
{
    REQUIRE(canvas);
    canvas->paint = PAINT_COLOUR;
    canvas->colour = colour;
    return success();
}
