#include "shadow/horizon.h"

#include "shadow/wedge.h"

static const double FULL_TURN = 4;
static const Vec2 EAST = {1, 0};

/* Grows with the angle from the east, from 0 up to FULL_TURN, and needs no arctangent. */
static double bearing_of(Vec2 v)
{
    const double slope = v.y / (fabs(v.x) + fabs(v.y));
    return v.x < 0 ? 2 - slope : v.y < 0 ? FULL_TURN + slope : slope;
}

/* Lists the edges' arcs in builder->order, by where they start. None passes the east. */
static void sort_arcs(ShadowBuilder *builder)
{
    builder->arcs.count = builder->order.count = 0;
    FOR_EACH (edge, builder->edges) {
        const Sector from = {bearing_of(edge->a), edge->a, edge},
                     to = {bearing_of(edge->b), edge->b, NULL};
        if (from.bearing < to.bearing) {
            APPEND(builder, arcs, (Arc){from, to});
        } else if (from.bearing - to.bearing > 1) { /* else it is edge on, and rounded backwards */
            APPEND(builder, arcs, (Arc){from, {FULL_TURN, EAST, NULL}});
            APPEND(builder, arcs, (Arc){{0, EAST, edge}, to});
        }
    }
    FOR_EACH (arc, builder->arcs)
        APPEND(builder, order, (Keyed){(uint64_t)(int64_t)(arc->from.bearing * 0x1p13), arc});
    rush_sort_order(builder);
}

static bool in_line(const Edge *a, const Edge *b)
{
    return a == b || (a && b && a->distance == b->distance && same_point(a->normal, b->normal) &&
                      a->caster->def.shadows_itself == b->caster->def.shadows_itself);
}

/* Edges in line share a sector. So that rounding leaves no slivers, neither has the last sector if
 * the new one starts where it does. There is room. */
static void start_sector(ShadowBuilder *builder, Sector at, const Edge *edge)
{
    Sector *sectors = builder->sectors.items;
    uint32_t *count = &builder->sectors.count;
    if (*count > 0 && at.bearing - sectors[*count - 1].bearing < 1e-10) at = sectors[--*count];
    if (*count == 0 || !in_line(sectors[*count - 1].edge, edge))
        sectors[(*count)++] = (Sector){at.bearing, at.direction, edge};
}

/* Positive where a ray in this direction meets `a` before `b`. It is linear in the direction. */
static double lead(const Edge *a, const Edge *b, Vec2 direction)
{
    return b->distance * dot(a->normal, direction) - a->distance * dot(b->normal, direction);
}

/* Gives the directions between `from` and `to` to whichever edge is nearer. */
static void contest(ShadowBuilder *builder, Sector from, Sector to, const Edge *holder,
                    const Edge *rival)
{
    const double first = holder ? lead(rival, holder, from.direction) : 1;
    const double last = holder ? lead(rival, holder, to.direction) : 1;
    if (first * last >= 0) {
        start_sector(builder, from, first + last > 0 ? rival : holder);
        return;
    }
    const Vec2 crossing =
        along(from.direction, minus(to.direction, from.direction), first / (first - last));
    double bearing = bearing_of(crossing);
    if (bearing < from.bearing - 1) bearing = FULL_TURN; /* rounded past the east */
    start_sector(builder, from, first > 0 ? rival : holder);
    start_sector(builder, (Sector){clamp(bearing, from.bearing, to.bearing), crossing, NULL},
                 first > 0 ? holder : rival);
}

/* Arcs come in order, so only the last few sectors are made again. */
static void insert_arc(ShadowBuilder *builder, const Arc *arc)
{
    uint32_t first = builder->sectors.count - 1;
    while (builder->sectors.items[first].bearing > arc->from.bearing) first--;
    const uint32_t count = builder->sectors.count - first;
    const rush_allocator *allocator = &builder->scene->allocator;
    builder->failed |= !RESERVE(allocator, builder->later_sectors, count + 1) ||
                       !RESERVE(allocator, builder->sectors, first + 2 * count + 2);
    if (builder->failed) return;

    Sector *old = builder->later_sectors.items;
    for (uint32_t i = 0; i < count; i++) old[i] = builder->sectors.items[first + i];
    old[count] = (Sector){FULL_TURN, EAST, NULL};
    builder->sectors.count = first + 1;
    for (uint32_t i = 0; i < count; i++) {
        if (old[i].bearing >= arc->to.bearing) {
            start_sector(builder, old[i], old[i].edge);
            continue;
        }
        const bool ends_here = arc->to.bearing < old[i + 1].bearing;
        contest(builder, i == 0 ? arc->from : old[i], ends_here ? arc->to : old[i + 1], old[i].edge,
                arc->from.edge);
        if (ends_here) start_sector(builder, arc->to, old[i].edge);
    }
}

void rush_add_horizon(ShadowBuilder *builder)
{
    if (builder->edges.count == 0) return;
    sort_arcs(builder);
    builder->sectors.count = 0;
    APPEND(builder, sectors, (Sector){0, EAST, NULL});
    FOR_EACH (entry, builder->order) {
        const Arc *arc = entry->item;
        if (!builder->failed && arc->from.bearing < arc->to.bearing) insert_arc(builder, arc);
    }
    APPEND(builder, sectors, (Sector){FULL_TURN, EAST, NULL});
    for (uint32_t i = 1; i < builder->sectors.count && !builder->failed; i++) {
        const Sector *from = &builder->sectors.items[i - 1], *to = from + 1;
        if (from->edge && from->bearing < to->bearing)
            rush_add_endless_wedge(builder, from->edge, from->direction, to->direction);
    }
}
