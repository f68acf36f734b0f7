#include "library.h"

#include <stdio.h>
#include <stdlib.h>

static void check(const rush_status *status)
{
    if (status->code == RUSH_OK) return;
    fprintf(stderr, "rushlight-fill: %s\n", status->message);
    exit(2);
}

#define CHECK(call)                                                                                \
    do {                                                                                           \
        const rush_status status = (call);                                                         \
        check(&status);                                                                            \
    } while (0)

static void *open_canvas(const Workload *workload, rush_isa isa)
{
    rush_canvas *canvas;
    CHECK(rush_canvas_create(&workload->target, &(rush_canvas_config){.isa = isa}, &canvas));
    CHECK(rush_canvas_set_operation(canvas, workload->what.operation));
    CHECK(rush_canvas_set_colour(canvas, COLOUR));
    return canvas;
}

static void draw(void *canvas, const Workload *workload, const Pose *pose)
{
    const rush_rect whole = {0, 0, workload->image.width, workload->image.height};
    switch (workload->what.kind) {
    case RADIAL:
        CHECK(rush_canvas_set_gradient(
            canvas, &(rush_gradient){
                        {pose->centre, 0}, {pose->centre, workload->radii.x}, STOPS, STOP_COUNT}));
        CHECK(rush_fill_rect(canvas, whole));
        break;
    case POLYGON:
        CHECK(rush_fill_polygon(canvas, &(rush_contour){pose->corners, CORNER_COUNT}, 1,
                                RUSH_FILL_NONZERO));
        break;
    case ELLIPSE: CHECK(rush_fill_ellipse(canvas, pose->centre, workload->radii)); break;
    case SPRITE: CHECK(rush_canvas_set_transform(canvas, &pose->sprite)); /* fall through */
    case BUFFER:
        CHECK(rush_draw_image(canvas, &workload->image, NULL, whole, workload->what.filter));
    }
}

static void close_canvas(void *canvas) { rush_canvas_destroy(canvas); }

const Library RUSHLIGHT = {"rushlight", open_canvas, draw, close_canvas};
