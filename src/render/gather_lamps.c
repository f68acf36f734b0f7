/* Finding the lights and view cones in a frame. */
#include "render/bins.h"

/* A directional light is cut into squares of this side, each with its own few casters. */
enum { SUN_BLOCK = 8 * TILE };

static int32_t group_of(const Frame *frame, TileList list)
{
    return list == TILE_GROUND_LAMPS ? frame->group : 1;
}

static TileList ground_list_of(const Source *source)
{
    return source->lamp.light && source->lamp.light->def.view_cone ? TILE_VIEW_CONES
                                                                   : TILE_GROUND_LAMPS;
}

/* Of the tiles, or the groups of them, in `tiles`. */
static Survey survey_of(const Frame *frame, const Source *source, int32_t group, Box tiles,
                        uint32_t first_visit)
{
    const double pitch = group * TILE, per_pitch = 1 / pitch, far = 1 << 24,
                 centre = group == 1 ? 0.5 : 0;
    const Vec2 at = source->shine.at, origin = times(frame->origin, per_pitch);
    /* The tile that holds the lamp, from the frame's first. */
    const int32_t column =
        (int32_t)clamp((double)floor_to_int(at.x * per_pitch) - origin.x, -far, far);
    const int32_t row =
        (int32_t)clamp((double)floor_to_int(at.y * per_pitch) - origin.y, -far, far);
    const float step = group == 1 ? 1 : (float)group_step(frame);
    const int shift = __builtin_ctz(group);
    const int32_t columns = (tiles.right - tiles.left) >> shift;
    return (Survey){{(float)((origin.x + column) * pitch + centre - at.x),
                     (float)((origin.y + row) * pitch + centre - at.y), step, step, 0, WHOLE_TILE},
                    (float)pitch,
                    (float)pitch,
                    (tiles.left >> shift) - column,
                    (tiles.top >> shift) - row,
                    columns,
                    columns * ((tiles.bottom - tiles.top) >> shift),
                    frame->visits.items + first_visit};
}

void rush_survey_shadows(const Frame *frame, const Source *source)
{
    if (box_is_empty(source->ground_tiles)) return;
    const int32_t group = group_of(frame, ground_list_of(source));
    const Survey survey =
        survey_of(frame, source, group, source->ground_tiles, source->first_visit);
    frame->kernels->survey->survey_shadows(&survey, &source->shadows->layers[GROUND],
                                           halo_in(group == 1 ? &frame->halo : &frame->group_halo));
}

/* Gives the number of visits. */
static int32_t survey_glow(const Frame *frame, const Source *source, TileList list, Box tiles)
{
    const Shine *shine = &source->shine;
    const Layer layer = list == TILE_WALL_LAMPS ? WALL_ONE : GROUND;
    Survey survey = survey_of(frame, source, group_of(frame, list), tiles, frame->links.count);
    survey.window = glow_window(shine, survey.window, layer, frame->inverse_aspect);
    if (layer == GROUND) survey.row_pitch *= frame->inverse_aspect;
    const LightShape shape = shape_of(&source->lamp, shine);
    frame->kernels->survey->survey_glow(&survey, &shape, shine->reach);
    return survey.count;
}

/* Walks a box of tiles, or of groups, in one loop: two short ones would end unpredictably. */
typedef struct {
    Tile *tile;
    int32_t left_in_row, columns, step, to_next_row;
} Walk;

static Walk walk_over(const Frame *frame, Box tiles, int32_t group)
{
    const int32_t width = tiles.right - tiles.left;
    return (Walk){tile_at(frame, tiles.left, tiles.top), width, width, group,
                  group * frame->columns - width};
}

static inline void walk_on(Walk *walk)
{
    const int32_t wraps = -(walk->left_in_row == walk->step);
    walk->tile += walk->step + (walk->to_next_row & wraps);
    walk->left_in_row += (walk->columns & wraps) - walk->step;
}

/* Exact for the few tiles of a small light, which are the ones that it matters for. */
static bool may_have_lit_wall(const Frame *frame, Box tiles)
{
    enum { FEW = 4 };
    if (!frame->has_lit_wall || tiles.right - tiles.left > FEW || tiles.bottom - tiles.top > FEW)
        return frame->has_lit_wall;
    bool any = false;
    for (int32_t row = 0; row < FEW; row++)
        for (int32_t column = 0; column < FEW; column++)
            any |= tile_at(frame, min_int(tiles.left + column, tiles.right - 1),
                           min_int(tiles.top + row, tiles.bottom - 1))
                       ->has_lit_wall;
    return any;
}

/* Lists the latest source in the tiles that it reaches, of those that `pixels` touches. */
static bool bin_source(Frame *frame, Rect pixels, TileList list, uint64_t stamp)
{
    const int32_t group = group_of(frame, list);
    Box tiles = tiles_touching(frame, pixels);
    if (box_is_empty(tiles) || (list == TILE_WALL_LAMPS && !may_have_lit_wall(frame, tiles)))
        return true;
    tiles = (Box){tiles.left & -group, tiles.top & -group, (tiles.right + group - 1) & -group,
                  (tiles.bottom + group - 1) & -group};
    frame->visits.count = min_int((int32_t)frame->links.count, (int32_t)frame->visits.room);
    if (!reserve_links(frame, tiles) ||
        !RESERVE(&frame->scene->allocator, frame->visits, frame->links.room))
        return false;

    const uint32_t number = frame->sources.count - 1;
    Source *source = &frame->sources.items[number];
    source->tiles = box_union(source->tiles, tiles);
    if (list != TILE_WALL_LAMPS) {
        source->ground_tiles = tiles;
        source->first_visit = frame->links.count;
    }
    const int32_t count = survey_glow(frame, source, list, tiles);
    const Visit *visits = frame->visits.items + frame->links.count;
    Walk walk = walk_over(frame, tiles, group);
    for (int32_t i = 0; i < count; i++) {
        if (i > 0) walk_on(&walk);
        link_if((visits[i] != 0) & ((list != TILE_WALL_LAMPS) | walk.tile->has_lit_wall), frame,
                walk.tile, list, number, stamp);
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
    source->ground_tiles = source->tiles = (Box){INT32_MAX, INT32_MAX, 0, 0};
    rush_make_shine(scene, frame->grid, lamp,
                    group_step(frame) / min(scene->options.ground_aspect, 1), &source->shine);
    if (!rush_find_neighbours(scene, &source->lamp, frame->grid.scale,
                              ground_list_of(source) != TILE_VIEW_CONES, &frame->search,
                              &frame->arena, &source->near))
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
    const double reach =
        light->def.rotation != 0 ? shine->reach : shine->glow.radius + group_step(frame);
    const Vec2 at = minus(shine->at, frame->origin);
    const Rect on_ground =
        rect_around(at, (Vec2){reach, reach * frame->scene->options.ground_aspect});
    const Rect on_walls =
        rect_around((Vec2){at.x, at.y + shine->wall_offset}, (Vec2){reach, reach});
    if (view_cone) return bin_source(frame, on_ground, TILE_VIEW_CONES, 0);
    const uint64_t stamp = stamp_of(source);
    return bin_source(frame, on_ground, TILE_GROUND_LAMPS, stamp) &&
           bin_source(frame, on_walls, TILE_WALL_LAMPS, stamp);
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
                if (!bin_source(frame, block, list, stamp_of(source))) return false;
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
