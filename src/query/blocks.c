#include "query/emissive.h"
#include "query/query.h"

void rush_forget_blocks(Blocks *blocks)
{
    rush_arena_reset(&blocks->arena);
    blocks->kept = 0;
    memset(blocks->blocks, 0, sizeof blocks->blocks);
    memset(blocks->lamps, 0, sizeof blocks->lamps);
}

static void *take(rush_query *query, size_t size)
{
    return rush_arena_take(&query->scene->allocator, &query->blocks.arena, size);
}

static KeptLamp *new_lamp(rush_query *query, Lamp lamp)
{
    KeptLamp *kept = take(query, sizeof *kept);
    if (!kept) return NULL;
    kept->lamp = lamp;
    kept->on_ground = kept->on_walls = NULL;
    rush_make_shine(query->scene, query->grid, &lamp,
                    1 / min(query->scene->options.ground_aspect, 1), &kept->shine);
    return kept;
}

KeptLamp *rush_keep_lamp(rush_query *query, const Light *light)
{
    KeptLamp **bucket = &query->blocks.lamps[light->object.id.index % BUCKETS];
    for (KeptLamp *kept = *bucket; kept; kept = kept->next)
        if (kept->lamp.light == light) return kept;
    KeptLamp *kept = new_lamp(query, rush_point_lamp(query->scene, light));
    if (!kept) return NULL;
    kept->next = *bucket;
    return *bucket = kept;
}

const LampShadows *rush_shadows_of(rush_query *query, KeptLamp *kept, bool on_walls)
{
    static const LampShadows none;
    const LampShadows **shadows = on_walls ? &kept->on_walls : &kept->on_ground;
    if (*shadows) return *shadows;

    Arena *arena = &query->blocks.arena;
    Neighbours near;
    if (!rush_find_neighbours(query->scene, &kept->lamp, query->grid.scale, on_walls,
                              &query->search, arena, &near))
        return NULL;
    if (near.caster_count == 0) return *shadows = &none;

    query->blocks.kept++;
    return *shadows = rush_cast_shadows(&query->builder, query->scene, query->grid, &kept->lamp,
                                        &near, arena);
}

static Rect world_around(const rush_query *query, const Block *block, double margin)
{
    return rect_to_world(query->grid,
                         rect_grown(rect_at(block->corner, (Vec2){BLOCK, BLOCK}), margin));
}

static bool list_lamp(Block *block, KeptLamp *kept)
{
    if (kept && brightest(kept->lamp.gain) > 0) block->lamps[block->lamp_count++] = kept;
    return kept != NULL;
}

static bool find_lamps(rush_query *query, Block *block)
{
    const rush_scene *scene = query->scene;
    const Pool *suns = &scene->pools[DIRECTIONAL_LIGHTS];
    const double rim = max(scene->options.ground_aspect, 1); /* as far as anti-aliasing goes */
    if (!rush_pool_search(&scene->allocator, &scene->pools[LIGHTS], world_around(query, block, rim),
                          &query->search))
        return false;
    block->lamps = take(query, (query->search.objects.count + suns->count) * sizeof(void *));
    if (!block->lamps) return false;
    FOR_EACH (entry, query->search.objects) {
        const Light *light = entry->item;
        if (!light->def.view_cone && !list_lamp(block, rush_keep_lamp(query, light))) return false;
    }

    const Rect sunlit = world_around(query, block, halo_reach(query->halo_deviation) + 1);
    for (uint32_t index = suns->first; index;) {
        const DirectionalLight *sun = pool_at(suns, index);
        if (sun->def.enabled &&
            !list_lamp(block, new_lamp(query, rush_directional_lamp(scene, sun, sunlit))))
            return false;
        index = sun->object.later;
    }
    return true;
}

static bool find_grounds(rush_query *query, Block *block)
{
    const rush_scene *scene = query->scene;
    if (!rush_pool_search(&scene->allocator, &scene->pools[GROUNDS], world_around(query, block, 1),
                          &query->search))
        return false;
    bool any = false;
    FOR_EACH (entry, query->search.objects)
        any |= is_emissive(&((const Ground *)entry->item)->def.art);
    if (!any) return true;
    block->grounds = take(query, query->search.objects.count * sizeof(void *));
    if (!block->grounds) return false;
    FOR_EACH (entry, query->search.objects) block->grounds[block->ground_count++] = entry->item;
    return true;
}

const Block *rush_block_at(rush_query *query, Vec2 corner)
{
    enum { MOST_KEPT = 1024 }; /* a few megabytes */
    Blocks *blocks = &query->blocks;
    Block **bucket =
        &blocks->blocks[scramble(scramble(key_of_number(corner.x)) + key_of_number(corner.y)) %
                        BUCKETS];
    for (const Block *block = *bucket; block; block = block->next)
        if (same_point(block->corner, corner)) return block;

    if (blocks->kept >= MOST_KEPT) rush_forget_blocks(blocks);
    Block *block = take(query, sizeof *block);
    if (!block) return NULL;
    *block = (Block){.corner = corner, .next = *bucket};
    if (!find_lamps(query, block) || !find_grounds(query, block)) return NULL;
    blocks->kept++;
    return *bucket = block;
}
