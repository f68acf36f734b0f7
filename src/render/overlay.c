/* What is drawn over the lit picture: highlights, and then view cones. */
#include "render/worker.h"

static void add_highlight(Worker *worker, const Receiver *receiver, TilePixels *picture)
{
    const rush_highlight *highlight = &((const Highlight *)receiver->object)->def;
    const Image *sprite = image_of(worker->frame->scene, highlight->sprite);
    const Box box = in_tile(worker, receiver->box);
    if (sprite)
        rush_sample_image(worker, receiver, sprite,
                          options_of(worker)->smooth_masks ? BILINEAR : NEAREST, box,
                          &worker->sampled);
    worker->kernels.stretch->add(sprite ? &worker->sampled : NULL, pixel_of(highlight->colour), box,
                                 picture);
}

static void draw_view_cone(Worker *worker, const Link *link, TilePixels *picture)
{
    const Source *source = &worker->frame->sources.items[link->item];
    Box area;
    Shade shade;
    if (!rush_trace_view_cone(worker, link, &area, &shade)) return;
    const uint32_t seen = pixel_of(source->lamp.light->def.colour),
                   hidden = pixel_of(source->lamp.light->def.hidden_colour);
    worker->kernels.stretch->paint_through(&worker->shape,
                                           shade == PARTLY_SHADED ? worker->visibility : NULL,
                                           shade == HIDDEN ? hidden : seen, hidden, area, picture);
}

void rush_draw_overlays(Worker *worker, TilePixels *picture)
{
    const Frame *frame = worker->frame;
    FOR_EACH_LINK (link, frame, worker->tile, TILE_HIGHLIGHTS)
        add_highlight(worker, &frame->receivers.items[link->item], picture);
    FOR_EACH_LINK (link, frame, worker->tile, TILE_VIEW_CONES)
        draw_view_cone(worker, link, picture);
}
