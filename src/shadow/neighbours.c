#include "shadow/neighbours.h"

#include "scene/caster.h"

bool rush_casts_for(const Lamp *lamp, const Caster *caster)
{
    const Id owner = ID(caster->def.light);
    if (!lamp->light)
        return !is_set(owner) && (caster->def.category & lamp->directional->def.caster_mask);

    const rush_light *light = &lamp->light->def;
    for (uint32_t i = 0; i < light->ignored_count; i++)
        if (same_id(ID(light->ignored[i]), caster->object.id)) return false;
    if (light->view_cone && !is_hard(caster)) return false;
    return is_set(owner) ? same_id(owner, lamp->light->object.id)
                         : (caster->def.category & light->caster_mask) != 0;
}

static void *take_list(const rush_scene *scene, const Search *search, Arena *arena)
{
    return rush_arena_take(&scene->allocator, arena, search->objects.count * sizeof(void *));
}

static bool receives_light(const void *wall, const void *box)
{
    return ((const Wall *)wall)->def.receives_light &
           rects_meet(((const Wall *)wall)->object.bounds, *(const Rect *)box);
}

static bool find_walls(const rush_scene *scene, const Lamp *lamp, Search *search, Arena *arena,
                       Neighbours *found)
{
    const Rect box = found->area;
    if (!rush_pool_filter(&scene->allocator, &scene->pools[WALLS], box, receives_light, &box,
                          search))
        return false;
    found->walls = take_list(scene, search, arena);
    if (!found->walls) return false;
    FOR_EACH (entry, search->objects) {
        const Wall *wall = entry->item;
        found->walls[found->wall_count++] = wall;
        found->wall_stamp += scramble(wall->object.revision);
        if (facing(scene, lamp, wall) == 0) continue;
        const Rect lit = rect_overlap(wall->object.bounds, box);
        found->area = rect_with(found->area, (Vec2){lit.left, foot_at(wall, lit.left)});
        found->area = rect_with(found->area, (Vec2){lit.right, foot_at(wall, lit.right)});
    }
    return true;
}

/* Where a caster must be for its shadow to fall in `area`. */
static Rect casting_area(const rush_scene *scene, const Lamp *lamp, Rect area)
{
    /* Sprites, ellipses and the ray rule can shade a cone from outside it. */
    if (lamp->light) return rect_union(area, lamp->box);
    const double plain = lamp->directional->def.shadow_length;
    const double longest = max(plain, scene->tallest_caster * lamp->run);
    /* Sprites and ellipses can hang back from their anchors, so their margin goes all round. */
    const double margin = scene->longest_throw > 0 ? scene->longest_throw + plain : 0;
    return rect_union(rect_grown(area, margin), rect_moved(area, times(lamp->direction, -longest)));
}

bool rush_find_neighbours(const rush_scene *scene, const Lamp *lamp, double scale, bool with_walls,
                          Search *search, Arena *arena, Neighbours *found)
{
    *found = (Neighbours){.area = lamp->box};
    if (!casts_shadows(lamp) || scene->pools[CASTERS].count == 0) return true;
    found->area = rush_lit_box(scene, lamp, shadow_margin(&scene->options, scale) / scale);
    if (with_walls && !find_walls(scene, lamp, search, arena, found)) return false;

    const Rect area = casting_area(scene, lamp, found->area);
    if (!rush_pool_search(&scene->allocator, &scene->pools[CASTERS], area, search)) return false;
    found->casters = take_list(scene, search, arena);
    if (!found->casters) return false;

    uint64_t stamp = scramble(key_of_number(found->area.top)) + key_of_number(found->area.bottom);
    /* Under this rule, a box that is out of the light's reach can change a wall's shadow. */
    if (scene->options.wall_shadows == RUSH_WALL_SHADOWS_RAYS)
        stamp = scramble(stamp) + scene->boxes_revision;
    FOR_EACH (entry, search->objects) {
        const Caster *caster = entry->item;
        if (!rush_casts_for(lamp, caster)) continue;
        found->casters[found->caster_count++] = caster;
        stamp += scramble(rush_caster_stamp(caster, area));
    }
    found->stamp = stamp;
    return true;
}
