/* Blend2D on one thread, with its pipelines compiled and its gradient's table built beforehand. */
#include "library.h"

#include <blend2d/blend2d.h>
#include <stdlib.h>

typedef struct {
    BLImageCore target, image;
    BLGradientCore gradient;
    BLContextCore context;
} State;

static uint32_t argb(rush_colour c)
{
    return (uint32_t)c.a << 24 | (uint32_t)c.r << 16 | (uint32_t)c.g << 8 | c.b;
}

static void wrap(BLImageCore *image, const rush_buffer *b)
{
    bl_image_init_as_from_data(image, b->width, b->height, BL_FORMAT_PRGB32, b->pixels, b->stride,
                               BL_DATA_ACCESS_RW, NULL, NULL);
}

static BLCompOp operator_of(rush_operation operation)
{
    switch (operation) {
    case RUSH_OP_SCREEN: return BL_COMP_OP_SCREEN;
    case RUSH_OP_MULTIPLY: return BL_COMP_OP_MULTIPLY;
    case RUSH_OP_DESTINATION_OUT: return BL_COMP_OP_DST_OUT;
    default: return BL_COMP_OP_SRC_OVER;
    }
}

/* A call that failed would show in the comparison of the pictures. */
static void *open_blend2d(const Workload *workload, rush_isa isa)
{
    (void)isa;
    State *state = allocate(sizeof *state);
    wrap(&state->target, &workload->target);
    wrap(&state->image, &workload->image);
    bl_gradient_init_as(&state->gradient, BL_GRADIENT_TYPE_RADIAL,
                        &(BLRadialGradientValues){0, 0, 0, 0, workload->radii.x, 0},
                        BL_EXTEND_MODE_PAD, NULL, 0, NULL);
    for (int i = 0; i < STOP_COUNT; i++)
        bl_gradient_add_stop_rgba32(&state->gradient, STOPS[i].offset, argb(STOPS[i].colour));
    bl_context_init_as(&state->context, &state->target, NULL);
    bl_context_set_comp_op(&state->context, operator_of(workload->what.operation));
    bl_context_set_fill_style_rgba32(&state->context, argb(COLOUR));
    bl_context_set_hint(&state->context, BL_CONTEXT_HINT_PATTERN_QUALITY,
                        workload->what.filter == RUSH_FILTER_NEAREST ? BL_PATTERN_QUALITY_NEAREST
                                                                     : BL_PATTERN_QUALITY_BILINEAR);
    return state;
}

static void draw(void *opened, const Workload *workload, const Pose *pose)
{
    State *state = opened;
    BLContextCore *c = &state->context;
    const rush_vec2 centre = pose->centre, radii = workload->radii;
    switch (workload->what.kind) {
    case RADIAL:
        bl_gradient_set_values(&state->gradient, 0,
                               (double[]){centre.x, centre.y, centre.x, centre.y}, 4);
        bl_context_fill_all_ext(c, &state->gradient);
        break;
    case POLYGON:
        bl_context_fill_geometry(c, BL_GEOMETRY_TYPE_POLYGOND,
                                 &(BLArrayView){pose->corners, CORNER_COUNT});
        break;
    case ELLIPSE:
        bl_context_fill_geometry(c, BL_GEOMETRY_TYPE_ELLIPSE,
                                 &(BLEllipse){centre.x, centre.y, radii.x, radii.y});
        break;
    case SPRITE:
        bl_context_apply_transform_op(c, BL_TRANSFORM_OP_ASSIGN, &pose->sprite); /* fall through */
    case BUFFER: bl_context_blit_image_i(c, &(BLPointI){0, 0}, &state->image, NULL);
    }
}

static void close_blend2d(void *opened)
{
    State *state = opened;
    bl_context_destroy(&state->context);
    bl_gradient_destroy(&state->gradient);
    bl_image_destroy(&state->image);
    bl_image_destroy(&state->target);
    free(state);
}

const Library BLEND2D = {"blend2d", open_blend2d, draw, close_blend2d};
