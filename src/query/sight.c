/* Line of sight. The line is traced as two, a hair to its left and to its right, and is blocked
 * once both are. So it can graze a caster, but cannot slip along a seam or between two corners. */
#include "query/obstacles.h"

typedef struct {
    double at; /* 0..1 along the line */
    const Caster *caster;
} Hit;

typedef struct {
    Vec2 from, to, way;
    Hit hits[2]; /* the first on each side */
} Trace;

static void cross_edge(Trace *trace, const Caster *caster, Segment edge, bool closed)
{
    const Vec2 a = minus(edge.a, trace->from), b = minus(edge.b, trace->from);
    const double a_side = cross(trace->way, a), b_side = cross(trace->way, b);
    const bool crossed[2] = {(a_side >= 0) != (b_side >= 0), (a_side > 0) != (b_side > 0)};
    if (!crossed[0] && !crossed[1]) return;
    const double at = cross(a, b) / (b_side - a_side);
    /* An end on an outline is outside, so from there only the way in is blocked. */
    const bool enters = closed && a_side > b_side;
    if (at < 0 || (at == 0 && !enters) ||
        cross(minus(edge.a, trace->to), minus(edge.b, trace->to)) == 0)
        return;
    for (int side = 0; side < 2; side++)
        if (crossed[side] && at < trace->hits[side].at) trace->hits[side] = (Hit){at, caster};
}

static void cross_rect(Trace *trace, const Caster *caster, Rect r)
{
    if (rects_meet(r, rect_between(trace->from, trace->from)) ||
        rects_meet(r, rect_between(trace->to, trace->to)))
        return;
    const Vec2 corners[] = {
        {r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}};
    for (int i = 0; i < 4; i++)
        cross_edge(trace, caster, (Segment){corners[i], corners[(i + 1) % 4]}, true);
}

static bool strictly_holds(const Caster *polygon, Vec2 point)
{
    if (!rush_polygon_holds(polygon, point)) return false;
    for (uint32_t i = 0; i < edge_count(polygon); i++) {
        const Segment edge = polygon_edge(polygon, i);
        const Vec2 a = minus(edge.a, point), b = minus(edge.b, point);
        if (cross(a, b) == 0 && dot(a, b) <= 0) return false;
    }
    return true;
}

static void cross_polygon(Trace *trace, const Caster *polygon)
{
    const bool closed = polygon->def.polygon.closed;
    if (closed && (strictly_holds(polygon, trace->from) || strictly_holds(polygon, trace->to)))
        return;
    for (uint32_t i = 0; i < edge_count(polygon); i++)
        cross_edge(trace, polygon, polygon_edge(polygon, i), closed);
}

/* Visits only the cells beside the line, a column at a time. */
static void cross_tiles(Trace *trace, const Caster *grid)
{
    const Box all = rush_cells_touching(grid, rect_between(trace->from, trace->to));
    for (int32_t x = all.left; x < all.right; x++) {
        Rect strip = cells_rect(grid, (Box){x, all.top, x + 1, all.bottom});
        if (trace->way.x != 0) {
            const double first = saturate((strip.left - trace->from.x) / trace->way.x),
                         last = saturate((strip.right - trace->from.x) / trace->way.x);
            strip = rect_between(along(trace->from, trace->way, first),
                                 along(trace->from, trace->way, last));
        }
        const Box cells = rush_cells_touching(grid, rect_grown(strip, grid->def.size.y / 2));
        for (int32_t y = cells.top; y < cells.bottom; y++)
            if (is_solid(&grid->def.tiles, x, y))
                cross_rect(trace, grid, cells_rect(grid, (Box){x, y, x + 1, y + 1}));
    }
}

rush_status rush_line_of_sight(rush_query *query, rush_vec2 from, rush_vec2 to,
                               uint32_t caster_mask, rush_sight *sight)
{
    REQUIRE(query);
    REQUIRE(sight);
    REQUIRE_POINT(from);
    REQUIRE_POINT(to);
    if (!find_obstacles(query, rect_between(from, to), caster_mask)) return out_of_memory();
    Trace trace = {from, to, minus(to, from), {{1, NULL}, {1, NULL}}};
    FOR_EACH (entry, query->search.objects) {
        const Caster *caster = entry->item;
        if (caster->def.kind == RUSH_CASTER_BOX)
            cross_rect(&trace, caster, caster->object.bounds);
        else if (caster->def.kind == RUSH_CASTER_POLYGON)
            cross_polygon(&trace, caster);
        else
            cross_tiles(&trace, caster);
    }
    const Hit hit = trace.hits[trace.hits[1].at > trace.hits[0].at];
    *sight = hit.caster
                 ? (rush_sight){false,
                                along(from, trace.way, hit.at),
                                {hit.caster->object.id.index, hit.caster->object.id.generation}}
                 : (rush_sight){.clear = true, .end = to};
    return success();
}
