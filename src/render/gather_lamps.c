/* Finding the lights and view cones in a frame. */
#include "render/bins.h"

/* A directional light is cut into squares of this side, each with its own few casters. */
enum { SUN_BLOCK = 8 * TILE };

/* Out to whole groups, which are a power of two in size. */
static Box whole_groups(Box tiles, int32_t group)
{
    if (box_is_empty(tiles)) return (Box){0};
    return (Box){tiles.left & -group, tiles.top & -group, (tiles.right + group - 1) & -group,
                 (tiles.bottom + group - 1) & -group};
}

/* Where a source is listed: in the tiles that a rectangle touches, or just the ellipse in it. */
typedef struct {
    Rect pixels; /* from the frame's origin */
    bool round;
    TileList list;
} Patch;

static bool bin_source(Frame *frame, uint32_t number, Patch patch, uint64_t stamp)
{
    const int32_t group = patch.list == TILE_GROUND_LAMPS ? frame->group : 1;
    const Box tiles = whole_groups(tiles_touching(frame, patch.pixels), group);
    if (box_is_empty(tiles)) return true;
    if (!reserve_links(frame, tiles)) return false;
    Source *source = &frame->sources.items[number];
    source->tiles = box_union(source->tiles, tiles);

    const Rect r = patch.pixels;
    const Vec2 centre = {(r.left + r.right) / 2, (r.top + r.bottom) / 2},
               radii = {r.right - centre.x, r.bottom - centre.y};
    /* Trimming the corners pays only for large lights. */
    const bool trimmed = patch.round && group == 1 && radii.x > 2 * TILE;
    for (int32_t row = tiles.top; row < tiles.bottom; row++) {
        int32_t left = tiles.left, right = tiles.right;
        if (trimmed) {
            const double above =
                max(max(row * TILE - centre.y, centre.y - (row + 1) * TILE), 0) / radii.y;
            const double half = radii.x * sqrt(max(1 - above * above, 0));
            left = max_int(left, first_tile(centre.x - half, frame->columns));
            right = min_int(right, end_tile(centre.x + half, frame->columns));
        }
        for (Tile *tile = tile_at(frame, left, row); left < right; left++, tile++)
            if (patch.list != TILE_WALL_LAMPS || tile->has_lit_wall)
                link_first(frame, tile, patch.list, number, stamp);
    }
    return true;
}

/* NULL when out of memory. */
static Source *add_source(Frame *frame, const Lamp *lamp)
{
    const rush_scene *scene = frame->scene;
    if (!RESERVE(&scene->allocator, frame->sources, frame->sources.count + 1)) return NULL;
    Source *source = &frame->sources.items[frame->sources.count++];
    source->shadows = NULL;
    source->lamp = *lamp;
    source->tiles = (Box){INT32_MAX, INT32_MAX, 0, 0};
    rush_make_shine(scene, frame->grid, lamp,
                    group_step(frame) / min(scene->options.ground_aspect, 1), &source->shine);
    if (!rush_find_neighbours(scene, &source->lamp, &frame->search, &frame->arena, &source->near))
        return NULL;
    frame->has_casters |= source->near.caster_count > 0;
    return source;
}

static uint64_t stamp_of(const Source *source)
{
    return scramble(scramble(source->lamp.stamp) + source->near.stamp);
}

static bool add_point_lamp(Frame *frame, const Light *light)
{
    const Lamp lamp = rush_point_lamp(frame->scene, light);
    const bool view_cone = light->def.view_cone;
    if (!view_cone && brightest(lamp.gain) == 0) return true;
    const Source *source = add_source(frame, &lamp);
    if (!source) return false;

    const Shine *shine = &source->shine;
    const bool round = !shine->cookie.texels || light->def.rotation != 0;
    const double reach = round ? shine->reach : shine->glow.radius + group_step(frame);
    const Vec2 at = minus(shine->at, frame->origin);
    const Rect on_ground =
        rect_around(at, (Vec2){reach, reach * frame->scene->options.ground_aspect});
    const Rect on_walls =
        rect_around((Vec2){at.x, at.y + shine->wall_offset}, (Vec2){reach, reach});
    const uint32_t number = frame->sources.count - 1;
    if (view_cone) return bin_source(frame, number, (Patch){on_ground, round, TILE_VIEW_CONES}, 0);
    const uint64_t stamp = stamp_of(source);
    return bin_source(frame, number, (Patch){on_ground, round, TILE_GROUND_LAMPS}, stamp) &&
           bin_source(frame, number, (Patch){on_walls, round, TILE_WALL_LAMPS}, stamp);
}

static bool add_directional_lamps(Frame *frame, const DirectionalLight *light)
{
    const Vec2 first = {floor(frame->origin.x / SUN_BLOCK) * SUN_BLOCK,
                        floor(frame->origin.y / SUN_BLOCK) * SUN_BLOCK};
    const Vec2 start = minus(first, frame->origin);
    for (int32_t y = (int32_t)start.y; y < frame->rows * TILE; y += SUN_BLOCK)
        for (int32_t x = (int32_t)start.x; x < frame->columns * TILE; x += SUN_BLOCK) {
            const Rect block = {x, y, x + SUN_BLOCK, y + SUN_BLOCK};
            const Rect reach = rect_grown(rect_moved(block, frame->origin),
                                          halo_margin(frame) + group_step(frame));
            const Lamp lamp =
                rush_directional_lamp(frame->scene, light, rect_to_world(frame->grid, reach));
            if (brightest(lamp.gain) == 0) return true;
            const Source *source = add_source(frame, &lamp);
            if (!source) return false;
            for (TileList list = TILE_GROUND_LAMPS; list <= TILE_WALL_LAMPS; list++)
                if (!bin_source(frame, frame->sources.count - 1, (Patch){block, false, list},
                                stamp_of(source)))
                    return false;
        }
    return true;
}

/* Lists grow at their heads, so both kinds are taken last to first. */
bool rush_gather_lamps(Frame *frame, bool lights, bool view_cones)
{
    const rush_scene *scene = frame->scene;
    const Pool *suns = &scene->pools[DIRECTIONAL_LIGHTS];
    for (uint32_t index = lights ? suns->last : 0; index;) {
        const DirectionalLight *light = pool_at(suns, index);
        if (light->def.enabled && !add_directional_lamps(frame, light)) return false;
        index = light->object.earlier;
    }
    if (!lights && !view_cones) return true;

    const double aspect = scene->options.ground_aspect,
                 rim = group_step(frame) * max(aspect, 1 / aspect);
    if (!rush_pool_search(&scene->allocator, &scene->pools[LIGHTS], world_in_frame(frame, rim + 1),
                          &frame->search))
        return false;
    /* Finding each light's neighbours will use the search again. */
    const uint32_t count = frame->search.objects.count;
    const Light **found = rush_arena_take(&scene->allocator, &frame->arena, count * sizeof(void *));
    if (!found || !RESERVE(&scene->allocator, frame->sources, frame->sources.count + count))
        return false;
    for (uint32_t i = 0; i < count; i++) found[i] = frame->search.objects.items[i].item;
    for (uint32_t i = count; i-- > 0;)
        if ((found[i]->def.view_cone ? view_cones : lights) && !add_point_lamp(frame, found[i]))
            return false;
    return true;
}
