/* Listing each lamp in the tiles that it reaches. */
#include "render/bins.h"

static int32_t group_of(const Frame *frame, TileList list)
{
    return list == TILE_GROUND_LAMPS ? frame->group : 1;
}

static TileList ground_list_of(const Source *source)
{
    return is_view_cone(source) ? TILE_VIEW_CONES : TILE_GROUND_LAMPS;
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

/* Lists a source in the tiles that it reaches, of those that `pixels` touches. */
static bool bin_source(Frame *frame, Source *source, Rect pixels, TileList list, uint64_t stamp)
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

    const uint32_t number = (uint32_t)(source - frame->sources.items);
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

/* What a source may light on the ground or on walls, in pixels from the frame's origin. */
static Rect reach_of(const Frame *frame, const Source *source, Layer layer)
{
    const Shine *shine = &source->shine;
    if (!source->lamp.light) return rect_of_box(source->block);
    const double reach = source->lamp.light->def.rotation != 0
                             ? shine->reach
                             : shine->glow.radius + group_step(frame);
    const Vec2 at = minus(shine->at, frame->origin);
    return layer == GROUND
               ? rect_around(at, (Vec2){reach, reach * frame->scene->options.ground_aspect})
               : rect_around((Vec2){at.x, at.y + shine->wall_offset}, (Vec2){reach, reach});
}

bool rush_bin_lamps(Frame *frame)
{
    FOR_EACH (source, frame->sources) {
        const bool shines = !is_view_cone(source);
        const uint64_t stamp =
            shines ? scramble(scramble(source->lamp.stamp) + source->near.stamp) : 0;
        frame->has_casters |= source->near.caster_count > 0;
        if (!bin_source(frame, source, reach_of(frame, source, GROUND), ground_list_of(source),
                        stamp) ||
            (shines &&
             !bin_source(frame, source, reach_of(frame, source, WALL_ONE), TILE_WALL_LAMPS, stamp)))
            return false;
    }
    return true;
}
