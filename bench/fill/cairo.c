/* Cairo for shapes and paints; pixman, which is under it, directly for whole buffers. */
#include "library.h"

#include <cairo.h>
#include <pixman.h>
#include <stdlib.h>

typedef struct {
    cairo_t *context;
    cairo_pattern_t *paint;
    pixman_image_t *target, *image;
    pixman_op_t operation;
} State;

static cairo_surface_t *surface_of(const rush_buffer *b)
{
    return cairo_image_surface_create_for_data(b->pixels, CAIRO_FORMAT_ARGB32, b->width, b->height,
                                               (int)b->stride);
}

static pixman_image_t *image_of(const rush_buffer *b)
{
    return pixman_image_create_bits(PIXMAN_a8r8g8b8, b->width, b->height, b->pixels,
                                    (int)b->stride);
}

static cairo_pattern_t *paint_for(const Workload *workload)
{
    cairo_pattern_t *paint;
    if (workload->what.kind == RADIAL) {
        paint = cairo_pattern_create_radial(0, 0, 0, 0, 0, workload->radii.x);
        for (int i = 0; i < STOP_COUNT; i++) {
            const rush_colour c = STOPS[i].colour;
            cairo_pattern_add_color_stop_rgba(paint, STOPS[i].offset, c.r / 255.0, c.g / 255.0,
                                              c.b / 255.0, c.a / 255.0);
        }
    } else if (workload->what.kind == SPRITE) {
        cairo_surface_t *image = surface_of(&workload->image);
        paint = cairo_pattern_create_for_surface(image);
        cairo_surface_destroy(image);
        cairo_pattern_set_extend(paint, CAIRO_EXTEND_PAD);
        cairo_pattern_set_filter(paint, workload->what.filter == RUSH_FILTER_NEAREST
                                            ? CAIRO_FILTER_NEAREST
                                            : CAIRO_FILTER_BILINEAR);
    } else {
        paint = cairo_pattern_create_rgba(COLOUR.r / 255.0, COLOUR.g / 255.0, COLOUR.b / 255.0,
                                          COLOUR.a / 255.0);
    }
    return paint;
}

static void *open_cairo(const Workload *workload, rush_isa isa)
{
    (void)isa;
    const rush_operation operation = workload->what.operation;
    cairo_surface_t *target = surface_of(&workload->target);
    State *state = allocate(sizeof *state);
    *state = (State){cairo_create(target), paint_for(workload), image_of(&workload->target),
                     image_of(&workload->image),
                     operation == RUSH_OP_SCREEN     ? PIXMAN_OP_SCREEN
                     : operation == RUSH_OP_MULTIPLY ? PIXMAN_OP_MULTIPLY
                                                     : PIXMAN_OP_OUT_REVERSE};
    cairo_surface_destroy(target);
    cairo_set_operator(state->context,
                       operation == RUSH_OP_SCREEN ? CAIRO_OPERATOR_SCREEN : CAIRO_OPERATOR_OVER);
    cairo_set_source(state->context, state->paint);
    return state;
}

static void draw(void *opened, const Workload *workload, const Pose *pose)
{
    const State *state = opened;
    const int width = workload->image.width, height = workload->image.height;
    const rush_transform t = pose->sprite;
    cairo_t *c = state->context;
    switch (workload->what.kind) {
    case RADIAL:
        cairo_set_matrix(c, &(cairo_matrix_t){1, 0, 0, 1, pose->centre.x, pose->centre.y});
        cairo_set_source(c, state->paint);
        cairo_paint(c);
        return;
    case BUFFER:
        pixman_image_composite32(state->operation, state->image, NULL, state->target, 0, 0, 0, 0, 0,
                                 0, width, height);
        return;
    case SPRITE:
        cairo_set_matrix(c, &(cairo_matrix_t){t.a, t.b, t.c, t.d, t.e, t.f});
        cairo_set_source(c, state->paint);
        cairo_rectangle(c, 0, 0, width, height);
        break;
    case POLYGON:
        for (int i = 0; i < CORNER_COUNT; i++)
            cairo_line_to(c, pose->corners[i].x, pose->corners[i].y);
        break;
    case ELLIPSE:
        cairo_set_matrix(c, &(cairo_matrix_t){workload->radii.x, 0, 0, workload->radii.y,
                                              pose->centre.x, pose->centre.y});
        cairo_arc(c, 0, 0, 1, 0, TURN);
    }
    cairo_fill(c);
}

static void close_cairo(void *opened)
{
    State *state = opened;
    cairo_destroy(state->context);
    cairo_pattern_destroy(state->paint);
    pixman_image_unref(state->target);
    pixman_image_unref(state->image);
    free(state);
}

const Library CAIRO = {"cairo", open_cairo, draw, close_cairo};
