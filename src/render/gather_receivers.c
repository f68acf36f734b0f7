/* Finding the grounds, walls and highlights in a frame. */
#include "render/bins.h"

static double z_index_of(const Object *object, PoolName pool)
{
    return pool == WALLS ? ((const Wall *)object)->def.z_index
                         : ((const Ground *)object)->def.z_index;
}

/* By z index, then by bottom edge, then as they were added, which is how a search leaves them. */
static void sort_for_painting(Search *search, PoolName pool)
{
    FOR_EACH (entry, search->objects)
        entry->key = key_of_number(((const Object *)entry->item)->bounds.bottom);
    rush_sort(search->objects.items, search->spare.items, search->objects.count);
    FOR_EACH (entry, search->objects) entry->key = key_of_number(z_index_of(entry->item, pool));
    rush_sort(search->objects.items, search->spare.items, search->objects.count);
}

static Receiver receiver_of(const Frame *frame, const Object *object, PoolName pool)
{
    Receiver receiver = {
        .object = object,
        .box = box_from(snap_rect(rect_to_grid(frame->grid, object->bounds)), frame->origin)};
    if (pool == GROUNDS) receiver.art = &((const Ground *)object)->def.art;
    if (pool == WALLS) {
        receiver.wall = (const Wall *)object;
        receiver.art = &receiver.wall->def.art;
        receiver.mask = mask_of(frame->scene, receiver.wall);
        to_fractions_of(ambient_on(&frame->scene->daylight, receiver.wall), receiver.ambient);
    }
    return receiver;
}

static bool bin_receiver(Frame *frame, uint32_t number, TileList list)
{
    const Receiver *receiver = &frame->receivers.items[number];
    const Box tiles = tiles_touching(frame, rect_of_box(receiver->box));
    if (!reserve_links(frame, tiles)) return false;
    const uint64_t stamp = list == TILE_HIGHLIGHTS ? 0 : scramble(receiver->object->revision);
    const bool lit = receiver->wall && receiver->wall->def.receives_light;
    frame->has_lit_wall |= lit;
    for (int32_t row = tiles.top; row < tiles.bottom; row++)
        for (int32_t column = tiles.left; column < tiles.right; column++) {
            Tile *tile = tile_at(frame, column, row);
            link_if(true, frame, tile, list, number, stamp);
            tile->wall_count += list == TILE_WALLS;
            tile->has_lit_wall |= lit;
            frame->most_walls =
                tile->wall_count > frame->most_walls ? tile->wall_count : frame->most_walls;
        }
    return true;
}

/* The halo of a ray shadow spills from its wall onto others, whose tiles then depend on it. */
static void stamp_spill(Frame *frame, const Receiver *wall, double margin)
{
    const Box tiles = tiles_touching(frame, rect_grown(rect_of_box(wall->box), margin));
    for (int32_t row = tiles.top; row < tiles.bottom; row++)
        for (int32_t column = tiles.left; column < tiles.right; column++)
            tile_at(frame, column, row)->stamp += scramble(~wall->object->revision);
}

static bool gather_pool(Frame *frame, PoolName pool)
{
    const rush_scene *scene = frame->scene;
    const double spill = pool == WALLS && scene->options.wall_shadows == RUSH_WALL_SHADOWS_RAYS
                             ? halo_margin(frame)
                             : 0;
    Search *search = &frame->search;
    if (!rush_pool_search(&scene->allocator, &scene->pools[pool], world_in_frame(frame, spill + 1),
                          search))
        return false;
    const uint32_t count = search->objects.count;
    if (!RESERVE(&scene->allocator, frame->receivers, frame->receivers.count + count)) return false;
    if (pool != HIGHLIGHTS) sort_for_painting(search, pool);

    const TileList list = pool == GROUNDS ? TILE_GROUNDS
                          : pool == WALLS ? TILE_WALLS
                                          : TILE_HIGHLIGHTS;
    for (uint32_t i = 0; i < count; i++) {
        const Receiver receiver =
            receiver_of(frame, search->objects.items[pool == WALLS ? i : count - 1 - i].item, pool);
        if (box_is_empty(receiver.box)) continue;
        frame->receivers.items[frame->receivers.count] = receiver;
        if (!bin_receiver(frame, frame->receivers.count++, list)) return false;
        if (spill > 0 && receiver.wall && receiver.wall->def.receives_light)
            stamp_spill(frame, &receiver, spill);
    }
    return true;
}

bool rush_gather_receivers(Frame *frame, bool highlights)
{
    return gather_pool(frame, GROUNDS) && gather_pool(frame, WALLS) &&
           (!highlights || gather_pool(frame, HIGHLIGHTS));
}
