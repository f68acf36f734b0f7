/* The nearest point outside the casters. Their outlines are covered with pads as wide as the
 * clearance, which also close every seam. The answer is on a pad's side: either straight across
 * from the point, or where that side leaves another pad. */
#include "query/obstacles.h"

/* Pads and candidates are measured from the point. */
typedef struct {
    rush_query *query;
    Vec2 point;
    double clearance;
    Rect area; /* in the world; pads that touch it are known */
    Vec2 best;
    double best_distance;
    bool found, failed;
} Escape;

static void add_pad(Escape *escape, Vec2 centre, Vec2 axis, Vec2 radii)
{
    const Pad pad = {minus(centre, escape->point),
                     axis,
                     {radii.x + escape->clearance, radii.y + escape->clearance}};
    escape->failed |= !PUSH(&escape->query->scene->allocator, escape->query->pads, pad);
}

static void pad_rect(Escape *escape, Rect r)
{
    add_pad(escape, (Vec2){(r.left + r.right) / 2, (r.top + r.bottom) / 2}, (Vec2){1, 0},
            (Vec2){(r.right - r.left) / 2, (r.bottom - r.top) / 2});
}

static void pad_polygon(Escape *escape, const Caster *polygon)
{
    for (uint32_t i = 0; i < edge_count(polygon); i++) {
        const Segment edge = polygon_edge(polygon, i);
        const Vec2 half = times(minus(edge.b, edge.a), 0.5);
        if (length(half) > 0 && rects_touch(rect_between(edge.a, edge.b), escape->area))
            add_pad(escape, plus(edge.a, half), unit(half), (Vec2){length(half), 0});
    }
}

static void pad_tiles(Escape *escape, const Caster *grid)
{
    const rush_tiles_shape *tiles = &grid->def.tiles;
    const Box cells = rush_cells_touching(grid, escape->area);
    for (int32_t y = cells.top; y < cells.bottom; y++)
        for (int32_t x = cells.left; x < cells.right; x++)
            if (is_solid(tiles, x, y) && !(is_solid(tiles, x - 1, y) && is_solid(tiles, x + 1, y) &&
                                           is_solid(tiles, x, y - 1) && is_solid(tiles, x, y + 1)))
                pad_rect(escape, cells_rect(grid, (Box){x, y, x + 1, y + 1}));
}

static void lay_pads(Escape *escape)
{
    escape->query->pads.count = 0;
    FOR_EACH (entry, escape->query->search.objects) {
        const Caster *caster = entry->item;
        if (caster->def.kind == RUSH_CASTER_BOX)
            pad_rect(escape, caster->object.bounds);
        else if (caster->def.kind == RUSH_CASTER_POLYGON)
            pad_polygon(escape, caster);
        else
            pad_tiles(escape, caster);
    }
}

static Vec2 along_axes(const Pad *pad, Vec2 v)
{
    return (Vec2){dot(pad->axis, v), cross(pad->axis, v)};
}

/* For the insides that no pad covers. */
static bool holds(const Caster *caster, Vec2 point)
{
    const Rect dot_there = rect_between(point, point);
    if (!rects_touch(caster->object.bounds, dot_there)) return false;
    if (caster->def.kind == RUSH_CASTER_POLYGON)
        return caster->def.polygon.closed && rush_polygon_holds(caster, point);
    if (caster->def.kind == RUSH_CASTER_BOX) return true;
    const Box cells = rush_cells_touching(caster, dot_there);
    return is_solid(&caster->def.tiles, cells.left, cells.top);
}

static void consider(Escape *escape, Vec2 candidate)
{
    if (length(candidate) >= escape->best_distance) return;
    const double rounding = escape->clearance / 1024;
    FOR_EACH (pad, escape->query->pads) {
        const Vec2 at = along_axes(pad, minus(candidate, pad->centre));
        if (fabs(at.x) < pad->radii.x - rounding && fabs(at.y) < pad->radii.y - rounding) return;
    }
    FOR_EACH (entry, escape->query->search.objects)
        if (holds(entry->item, plus(escape->point, candidate))) return;
    escape->best = candidate;
    escape->best_distance = length(candidate);
    escape->found = true;
}

/* Narrows `span`, a part of a line, to where start + t * way is within `radius` of 0. */
static Vec2 clipped(Vec2 span, double start, double way, double radius)
{
    if (way == 0) return fabs(start) <= radius ? span : (Vec2){1, 0};
    const double a = (-radius - start) / way, b = (radius - start) / way;
    return (Vec2){max(span.x, min(a, b)), min(span.y, max(a, b))};
}

static void search_side(Escape *escape, Vec2 from, Vec2 to)
{
    const Vec2 nearest = nearest_on_segment((Vec2){0, 0}, from, to), way = minus(to, from);
    consider(escape, nearest);
    if (length(nearest) >= escape->best_distance) return;
    FOR_EACH (pad, escape->query->pads) {
        const Vec2 start = along_axes(pad, minus(from, pad->centre)), step = along_axes(pad, way);
        const Vec2 span = clipped(clipped((Vec2){0, 1}, start.x, step.x, pad->radii.x), start.y,
                                  step.y, pad->radii.y);
        if (span.x > span.y) continue;
        consider(escape, along(from, way, span.x));
        consider(escape, along(from, way, span.y));
    }
}

static void search_pads(Escape *escape)
{
    static const Vec2 signs[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    consider(escape, (Vec2){0, 0});
    FOR_EACH (pad, escape->query->pads) {
        Vec2 corners[4];
        for (int i = 0; i < 4; i++)
            corners[i] = plus(
                pad->centre,
                turned((Vec2){signs[i].x * pad->radii.x, signs[i].y * pad->radii.y}, pad->axis));
        for (int i = 0; i < 4; i++) search_side(escape, corners[i], corners[(i + 1) % 4]);
    }
}

rush_status rush_nearest_outside(rush_query *query, rush_vec2 point, double clearance,
                                 uint32_t caster_mask, rush_vec2 *outside)
{
    REQUIRE(query);
    REQUIRE(outside);
    rush_status status = success();
    rush_check_point(&status, "point", point);
    rush_check_length(&status, "clearance", clearance);
    if (status.code != RUSH_OK) return status;

    rush_refresh_query(query);
    const double pixel = 1 / query->grid.scale;
    Escape escape = {.query = query, .point = point, .best_distance = clearance + 4 * pixel};
    while (!escape.found) {
        escape.best_distance *= 2;
        /* Far out, it must also be more than rounding can take. */
        const double magnitude = length(point) + escape.best_distance;
        escape.clearance = max(clearance, max(pixel / 64, magnitude * 0x1p-40));
        const double reach = escape.best_distance + 2 * escape.clearance;
        escape.area = rect_around(point, (Vec2){reach, reach});
        if (!find_obstacles(query, escape.area, caster_mask)) return out_of_memory();
        lay_pads(&escape);
        if (escape.failed) return out_of_memory();
        search_pads(&escape);
    }
    *outside = plus(point, escape.best);
    return status;
}
