#include "query/query.h"

#include "scene/objects.h"

rush_query_config rush_default_query_config(void) { return (rush_query_config){0}; }

rush_status rush_query_create(const rush_scene *scene, const rush_query_config *config,
                              rush_query **query)
{
    REQUIRE(scene);
    REQUIRE(query);
    rush_query_config chosen = config ? *config : rush_default_query_config();
    rush_status status = rush_choose_isa(chosen.isa, &chosen.isa);
    if (chosen.scale.set)
        rush_check_range(&status, "scale", chosen.scale.value, RUSH_MIN_SCALE, RUSH_MAX_SCALE);
    if (status.code != RUSH_OK) return status;

    rush_query *made = rush_allocate_zeroed(&scene->allocator, 1, sizeof *made);
    if (!made) return out_of_memory();
    made->scene = scene;
    made->isa = chosen.isa;
    made->scale = chosen.scale;
    *query = made;
    return status;
}

void rush_query_destroy(rush_query *query)
{
    if (!query) return;
    const rush_allocator *allocator = &query->scene->allocator;
    rush_arena_release(allocator, &query->blocks.arena);
    rush_pool_release(allocator, &query->sensors);
    rush_search_release(allocator, &query->search);
    rush_builder_release(allocator, &query->builder);
    const void *const arrays[] = {
        query->events.items,  query->contributions.items, query->order.items,
        query->spare.items,   query->unranked.items,      query->undecided.items,
        query->samples.items, query->readings.items,      query->pads.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) rush_release(allocator, arrays[i]);
    rush_release(allocator, query);
}

void rush_refresh_query(rush_query *query)
{
    const rush_scene *scene = query->scene;
    /* Zooming out must not blur the game's rules. */
    const double scale = query->scale.set ? query->scale.value : max(scene->camera.scale, 1);
    Blocks *blocks = &query->blocks;
    if (blocks->revision == scene->revision && blocks->time == scene->time &&
        query->grid.scale == scale)
        return;
    rush_forget_blocks(blocks);
    blocks->revision = scene->revision;
    blocks->time = scene->time;
    query->grid.scale = scale;

    const double deviation = halo_deviation(&scene->options) * scale;
    if (deviation > 0 && deviation != query->halo_deviation)
        rush_make_halo(deviation, &query->halo);
    query->halo_deviation = deviation;
}

rush_status rush_wall_of_surface(const rush_query *query, const rush_surface *surface,
                                 const Wall **wall)
{
    *wall = NULL;
    if (!surface || !is_set(ID(surface->wall))) return success();
    *wall = pool_find(&query->scene->pools[WALLS], ID(surface->wall));
    return *wall ? success() : rush_stale_id("wall", "wall");
}

rush_status rush_bad_point(const char *field, Vec2 point)
{
    rush_status status = success();
    rush_check_point(&status, field, point);
    return status;
}
