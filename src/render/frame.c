#include "render/frame.h"

static void keep_halo(KeptHalo *kept, double deviation)
{
    if (deviation > 0 && deviation != kept->deviation) rush_make_halo(deviation, &kept->halo);
    kept->deviation = deviation;
}

static int32_t tiles_for(int32_t pixels, int32_t group)
{
    return (pixels + group * TILE - 1) / (group * TILE) * group;
}

bool rush_lay_out_frame(Frame *frame, rush_viewport viewport, int32_t width, int32_t height)
{
    const rush_scene *scene = frame->scene;
    /* Normal maps shade each light at each pixel, so they need it at full resolution. */
    frame->group = scene->options.shading.enabled ? 1 : scene->options.lightmap_scale;
    frame->grid = grid_of(viewport);
    const double grid[] = {frame->grid.scale, frame->grid.phase.x, frame->grid.phase.y};
    frame->stamp = scene->settings_revision;
    for (size_t i = 0; i < COUNT_OF(grid); i++)
        frame->stamp = scramble(frame->stamp) + key_of_number(grid[i]);
    to_fractions_of(scene->daylight.ambient, frame->ambient);
    frame->inverse_aspect = (float)(1 / scene->options.ground_aspect);
    const Vec2 corner = minus(viewport.origin, frame->grid.phase);
    const double side = frame->group * TILE;
    frame->origin = (Vec2){floor(corner.x / side) * side, floor(corner.y / side) * side};
    const Box view = frame->view =
        box_moved((Box){0, 0, width, height}, (int32_t)(corner.x - frame->origin.x),
                  (int32_t)(corner.y - frame->origin.y));
    frame->shown = (Box){view.left / TILE, view.top / TILE, tiles_for(view.right, 1),
                         tiles_for(view.bottom, 1)};
    frame->columns = tiles_for(view.right, frame->group);
    frame->rows = tiles_for(view.bottom, frame->group);

    frame->tiles.count = frame->links.count = frame->receivers.count = frame->sources.count =
        frame->most_walls = 0;
    frame->has_casters = frame->has_lit_wall = false;

    const size_t count = (size_t)frame->columns * frame->rows;
    if (!RESERVE(&scene->allocator, frame->tiles, count) ||
        !PUSH(&scene->allocator, frame->links, (Link){0}))
        return false;
    memset(frame->tiles.items, 0, count * sizeof(Tile));

    const double deviation = halo_deviation(&scene->options) * viewport.scale;
    keep_halo(&frame->halo, deviation);
    if (frame->group > 1) keep_halo(&frame->group_halo, deviation / group_step(frame));
    return true;
}

void rush_frame_release(const rush_allocator *allocator, Frame *frame)
{
    rush_release(allocator, frame->tiles.items);
    rush_release(allocator, frame->links.items);
    rush_release(allocator, frame->visits.items);
    rush_release(allocator, frame->receivers.items);
    rush_release(allocator, frame->sources.items);
    rush_search_release(allocator, &frame->search);
}
