/* Questions about lights one at a time: which reach a point, and whether a view cone sees it. */
#include "query/cluster.h"
#include "scene/objects.h"

static void cluster_of_one(rush_query *query, const Wall *wall, Vec2 point, Cluster *cluster)
{
    rush_refresh_query(query);
    rush_fill_cluster(query, wall, &(Keyed){0, &point}, 1, cluster);
}

static rush_contribution contribution_of(const Lamp *lamp, rush_rgb colour)
{
    const Id none = {0}, light = lamp->light ? lamp->light->object.id : none,
             directional = lamp->light ? none : lamp->directional->object.id;
    return (rush_contribution){
        {light.index, light.generation}, {directional.index, directional.generation}, colour};
}

static bool find_contributions(rush_query *query, const Cluster *cluster)
{
    const Block *block = rush_block_at(query, cluster->corner);
    if (!block) return false;
    query->unranked.count = 0;
    for (uint32_t i = 0; i < block->lamp_count; i++) {
        ColourLevels light;
        const Gift gift = rush_light_cluster(query, block->lamps[i], cluster, &light);
        if (gift == RAN_OUT_OF_MEMORY) return false;
        if (gift == GIVES_NOTHING || strength_of(rgb_at(&light, 0)) == 0) continue;
        if (!PUSH(&query->scene->allocator, query->unranked,
                  contribution_of(&block->lamps[i]->lamp, rgb_at(&light, 0))))
            return false;
    }
    return true;
}

static bool rank_contributions(rush_query *query)
{
    const rush_allocator *allocator = &query->scene->allocator;
    const uint32_t count = query->unranked.count;
    if (!RESERVE(allocator, query->order, count) || !RESERVE(allocator, query->spare, count) ||
        !RESERVE(allocator, query->contributions, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const rush_contribution *one = &query->unranked.items[i];
        query->order.items[i] = (Keyed){key_of_number(-strength_of(one->colour)), one};
    }
    rush_sort(query->order.items, query->spare.items, count);
    for (uint32_t i = 0; i < count; i++)
        query->contributions.items[i] = *(const rush_contribution *)query->order.items[i].item;
    return true;
}

rush_status rush_lights_reaching(rush_query *query, const rush_surface *surface, rush_vec2 point,
                                 rush_contributions *found)
{
    REQUIRE(query);
    REQUIRE(found);
    REQUIRE_POINT(point);
    const Wall *wall;
    TRY(rush_wall_of_surface(query, surface, &wall));
    Cluster cluster;
    cluster_of_one(query, wall, point, &cluster);
    if (!find_contributions(query, &cluster) || !rank_contributions(query)) return out_of_memory();
    *found = (rush_contributions){query->contributions.items, query->unranked.count};
    return success();
}

rush_status rush_view_cone_sees(rush_query *query, rush_light_id cone, rush_vec2 point, bool *sees)
{
    REQUIRE(query);
    REQUIRE(sees);
    REQUIRE_POINT(point);
    const Light *light = pool_find(&query->scene->pools[LIGHTS], ID(cone));
    if (!light) return rush_stale_id("cone", "light");
    if (!light->def.view_cone)
        return rush_fail(RUSH_ERROR_ARGUMENT, "cone", "names a light that is not a view cone");

    Cluster cluster;
    cluster_of_one(query, NULL, point, &cluster);
    KeptLamp *kept = rush_keep_lamp(query, light);
    if (!kept) return out_of_memory();
    const uint32_t whole[3] = {ONE + 1, ONE + 1, ONE + 1};
    ColourLevels view;
    const bool within = light->def.enabled && light->def.radius > 0 &&
                        rush_shine_on_cluster(query, kept, whole, &cluster, &view);
    for (int c = 0; c < 3; c++) fill_levels(&view.channel[c], ONE);
    if (within && !rush_shade_cluster(query, kept, &cluster, 1, &view)) return out_of_memory();
    *sees = within && view.channel[0].at[0] > ONE / 2;
    return success();
}
