/* The casters that questions of geometry heed. */
#ifndef RUSH_QUERY_OBSTACLES_H
#define RUSH_QUERY_OBSTACLES_H

#include "query/query.h"
#include "scene/caster.h"

/* Leaves those that touch `area` in query->search.objects. False when out of memory. */
static inline bool find_obstacles(rush_query *query, Rect area, uint32_t caster_mask)
{
    const rush_scene *scene = query->scene;
    Search *search = &query->search;
    if (!rush_pool_search(&scene->allocator, &scene->pools[CASTERS], area, search)) return false;
    uint32_t kept = 0;
    FOR_EACH (entry, search->objects) {
        const Caster *caster = entry->item;
        if (is_hard(caster) && (caster->def.category & caster_mask) &&
            !is_set(ID(caster->def.light)))
            search->objects.items[kept++] = *entry;
    }
    search->objects.count = kept;
    return true;
}

static inline uint32_t edge_count(const Caster *polygon)
{
    return polygon->def.polygon.point_count - !polygon->def.polygon.closed;
}

typedef struct {
    Vec2 a, b;
} Segment;

/* It runs clockwise round a closed polygon. */
static inline Segment polygon_edge(const Caster *polygon, uint32_t i)
{
    const Vec2 from = polygon_point(polygon, i),
               to = polygon_point(polygon, (i + 1) % polygon->def.polygon.point_count);
    return polygon->clockwise ? (Segment){from, to} : (Segment){to, from};
}

#endif
