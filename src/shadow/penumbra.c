/* The edges that hide part of a disc-shaped source. */
#include "shadow/hard.h"

static bool is_endless_body(const ShadowBuilder *builder, const Caster *caster)
{
    return has_body_in_shadow(caster) && throw_of(builder, caster).endless &&
           (caster->def.kind != RUSH_CASTER_POLYGON || caster->def.polygon.point_count > 2);
}

/* Where two bodies share a whole side, neither casts from it. Such a side hides nothing more, but
 * its anti-aliasing would leave a dark dot on the face that it meets. */
static void drop_seams(ShadowBuilder *builder)
{
    builder->order.count = 0;
    FOR_EACH (edge, builder->edges) {
        const Vec2 middle = plus(edge->a, edge->b);
        const uint64_t hash = scramble(scramble(key_of_number(middle.x)) + key_of_number(middle.y));
        if (is_endless_body(builder, edge->caster))
            APPEND(builder, order, (Keyed){hash & 0xffff, edge});
    }
    rush_sort_order(builder);
    FOR_EACH (entry, builder->order)
        for (const Keyed *other = entry + 1; other != entry_end && other->key == entry->key;
             other++) {
            Edge *first = (Edge *)entry->item, *second = (Edge *)other->item;
            if (!first->caster || !second->caster || first->caster == second->caster) continue;
            if (same_point(first->a, second->b) && same_point(first->b, second->a))
                first->caster = second->caster = NULL;
        }
    uint32_t kept = 0;
    FOR_EACH (edge, builder->edges)
        if (edge->caster) builder->edges.items[kept++] = *edge;
    builder->edges.count = kept;
}

/* The source shrinks so as not to overlap any edge: no part of it then shines through a wall. */
float rush_add_penumbras(ShadowBuilder *builder)
{
    const double least = 1e-3;
    drop_seams(builder);
    double radius = source_radius_of(builder);
    FOR_EACH (edge, builder->edges)
        if (fabs(edge->distance) < radius)
            radius = min(radius, length(nearest_on_segment((Vec2){0, 0}, edge->a, edge->b)));
    radius = max(radius, least);
    FOR_EACH (edge, builder->edges)
        rush_add_penumbra(builder, edge, throw_of(builder, edge->caster), radius);
    return (float)radius;
}
