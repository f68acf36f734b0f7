#include "shadow/outline.h"

#include "scene/caster.h"

static bool is_closed(const Caster *caster)
{
    return is_hard(caster) &&
           (caster->def.kind != RUSH_CASTER_POLYGON || caster->def.polygon.closed);
}

/* The outlines on which the light lies. */
typedef struct {
    Vec2 light;
    Vec2 outward; /* the sum of the normals of the half-edges that start at the light */
    bool any;
} Contact;

/* The edge runs clockwise round its caster. */
static void touch_edge(Contact *contact, Vec2 a, Vec2 b)
{
    const Vec2 to_a = minus(a, contact->light), to_b = minus(b, contact->light);
    if (cross(to_a, to_b) != 0 || dot(to_a, to_b) > 0) return;
    contact->any = true;
    contact->outward =
        along(contact->outward, to_the_right(unit(minus(a, b))), dot(to_a, to_b) < 0 ? 2 : 1);
}

static void touch_rect(Contact *contact, Rect r)
{
    const Vec2 corners[] = {
        {r.left, r.top}, {r.right, r.top}, {r.right, r.bottom}, {r.left, r.bottom}};
    for (int i = 0; i < 4; i++) touch_edge(contact, corners[i], corners[(i + 1) % 4]);
}

static void touch_caster(Contact *contact, const Caster *caster)
{
    if (caster->def.kind == RUSH_CASTER_BOX) {
        touch_rect(contact, caster->object.bounds);
    } else if (caster->def.kind == RUSH_CASTER_POLYGON) {
        for (uint32_t i = 0, count = caster->def.polygon.point_count; i < count; i++) {
            const Vec2 a = polygon_point(caster, i), b = polygon_point(caster, (i + 1) % count);
            touch_edge(contact, caster->clockwise ? a : b, caster->clockwise ? b : a);
        }
    } else {
        const Box cells =
            rush_cells_touching(caster, rect_around(contact->light, times(caster->def.size, 0.5)));
        for (int32_t y = cells.top; y < cells.bottom; y++)
            for (int32_t x = cells.left; x < cells.right; x++)
                if (is_solid(&caster->def.tiles, x, y))
                    touch_rect(contact, cells_rect(caster, (Box){x, y, x + 1, y + 1}));
    }
}

void rush_place_eye(ShadowBuilder *builder)
{
    const double clearance = 1.0 / 256; /* pixels */
    Contact contact = {.light = builder->lamp->position};
    for (uint32_t i = 0; builder->lamp->light && i < builder->near->caster_count; i++) {
        const Caster *caster = builder->near->casters[i];
        if (rects_touch(caster->object.bounds, rect_between(contact.light, contact.light)) &&
            is_closed(caster))
            touch_caster(&contact, caster);
    }
    builder->wedged_in = contact.any && length(contact.outward) < 1e-9;
    builder->eye = contact.light;
    if (contact.any && !builder->wedged_in)
        builder->eye = along(contact.light, unit(contact.outward), clearance / builder->grid.scale);
}

static bool rect_holds_light(const ShadowBuilder *builder, Rect r)
{
    const Rect eye = rect_between(builder->eye, builder->eye);
    return builder->lamp->light && (builder->wedged_in ? rects_touch(r, eye) : rects_meet(r, eye));
}

bool rush_holds_light(const ShadowBuilder *builder, const Caster *caster)
{
    if (!rect_holds_light(builder, caster->object.bounds) || !is_closed(caster)) return false;
    if (caster->def.kind != RUSH_CASTER_POLYGON) return caster->def.kind == RUSH_CASTER_BOX;
    Contact contact = {.light = builder->eye};
    if (builder->wedged_in) touch_caster(&contact, caster);
    return contact.any || rush_polygon_holds(caster, builder->eye);
}

/* Whether light crosses a line through `point` in the direction of its normal. */
static bool crosses(const ShadowBuilder *builder, Vec2 normal, Vec2 point, double slack)
{
    return builder->lamp->light ? dot(normal, point) > -slack
                                : dot(normal, builder->lamp->direction) > 1e-9;
}

static inline void add_edge(ShadowBuilder *builder, Edge edge, double slack)
{
    edge.distance = dot(edge.normal, edge.a);
    builder->failed |=
        !RESERVE(&builder->scene->allocator, builder->edges, builder->edges.count + 1);
    if (builder->failed) return;
    builder->edges.items[builder->edges.count] = edge; /* kept or not without a branch */
    builder->edges.count += crosses(builder, edge.normal, edge.a, slack);
}

/* `edge` runs clockwise round its caster, with its normal outwards. */
static void add_outline_edge(ShadowBuilder *builder, Edge edge, Crossing crossing, double slack)
{
    if (crossing == ENTERING)
        edge = (Edge){
            .a = edge.b, .b = edge.a, .normal = times(edge.normal, -1), .caster = edge.caster};
    add_edge(builder, edge, slack);
}

typedef enum { TOP, RIGHT, BOTTOM, LEFT } Side;
static const Vec2 OUTWARD[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/* A shadow that starts behind a box starts on whole pixels, as the wall drawn there ends. */
static void add_sides(ShadowBuilder *builder, const Caster *caster, Rect world, Side first,
                      Side last, Crossing crossing, double slack)
{
    const Rect r = rect_from_light(builder, world);
    const Rect s = caster->def.shadows_itself ? r : snapped_from_light(builder, world);
    const Vec2 corners[] = {{r.left, r.top},
                            {r.right, r.top},
                            {r.right, r.bottom},
                            {r.left, r.bottom},
                            {r.left, r.top}};
    const double snaps[] = {r.top - s.top, s.right - r.right, s.bottom - r.bottom, r.left - s.left};
    for (Side side = first; side <= last; side++)
        add_outline_edge(
            builder,
            (Edge){corners[side], corners[side + 1], OUTWARD[side], 0, snaps[side], caster},
            crossing, slack);
}

static void add_polygon(ShadowBuilder *builder, const Caster *caster, Crossing crossing,
                        double slack)
{
    const rush_polygon_shape *polygon = &caster->def.polygon;
    Vec2 from =
        from_light(builder, polygon_point(caster, polygon->closed ? polygon->point_count - 1 : 0));
    for (uint32_t i = polygon->closed ? 0 : 1; i < polygon->point_count; i++) {
        const Vec2 to = from_light(builder, polygon_point(caster, i));
        const Vec2 a = caster->clockwise ? from : to, b = caster->clockwise ? to : from;
        from = to;
        if (builder->lamp->light && !rects_touch(rect_between(a, b), builder->area)) continue;
        const Edge edge = {
            .a = a, .b = b, .normal = to_the_right(unit(minus(a, b))), .caster = caster};
        if (dot(edge.normal, edge.normal) == 0) continue;
        if (!polygon->closed || crossing == LEAVING)
            add_outline_edge(builder, edge, LEAVING, slack);
        if (!polygon->closed || crossing == ENTERING)
            add_outline_edge(builder, edge, ENTERING, slack);
    }
}

/* The part of a tile grid that matters to a lamp. */
typedef struct {
    const rush_tiles_shape *tiles;
    Box cells;
    Box lit_inside; /* the cells that hold the light, which count as empty */
} Patch;

static Patch patch_of(const ShadowBuilder *builder, const Caster *caster)
{
    const Lamp *lamp = builder->lamp;
    Rect area = builder->near->area;
    if (!lamp->light)
        area = rect_union(
            area, rect_moved(area, times(lamp->direction, -sun_shadow_length(lamp, caster))));
    Patch patch = {
        &caster->def.tiles, rush_cells_touching(caster, area), {INT32_MAX, INT32_MAX, 0, 0}};

    const Box around =
        rush_cells_touching(caster, rect_around(builder->eye, times(caster->def.size, 0.5)));
    for (int32_t y = around.top; y < around.bottom; y++)
        for (int32_t x = around.left; x < around.right; x++) {
            const Box cell = {x, y, x + 1, y + 1};
            if (rect_holds_light(builder, cells_rect(caster, cell)))
                patch.lit_inside = box_union(patch.lit_inside, cell);
        }
    return patch;
}

static bool blocks(const Patch *patch, int32_t x, int32_t y)
{
    const Box lit = patch->lit_inside;
    return is_solid(patch->tiles, x, y) &&
           !((x >= lit.left) & (x < lit.right) & (y >= lit.top) & (y < lit.bottom));
}

/* Finds the next run of blocking cells in a row, or a column, after `run`. With `exposed`, only
 * cells whose neighbour on that side is empty count. */
static inline bool next_run(const Patch *patch, bool in_row, const Vec2 *exposed, Box *run)
{
    int32_t *const start = in_row ? &run->left : &run->top, *const end =
                                                                in_row ? &run->right : &run->bottom;
    const int32_t limit = in_row ? patch->cells.right : patch->cells.bottom;
    for (*start = *end; *end < limit; ++*end) {
        const int32_t x = in_row ? *end : run->left, y = in_row ? run->top : *end;
        if (blocks(patch, x, y) &&
            !(exposed && blocks(patch, x + (int32_t)exposed->x, y + (int32_t)exposed->y)))
            continue;
        if (*end > *start) break;
        ++*start;
    }
    return *end > *start;
}

static void add_tiles(ShadowBuilder *builder, const Caster *caster, Crossing crossing, double slack)
{
    const Patch patch = patch_of(builder, caster);
    const Box all = patch.cells;
    for (Side side = TOP; side <= LEFT; side++) {
        const bool in_row = side == TOP || side == BOTTOM;
        for (int32_t line = in_row ? all.top : all.left; line < (in_row ? all.bottom : all.right);
             line++) {
            Box run = in_row ? (Box){all.left, line, all.left, line + 1}
                             : (Box){line, all.top, line + 1, all.top};
            const Rect r = rect_from_light(builder, cells_rect(caster, run));
            const Vec2 on_line =
                side == TOP || side == LEFT ? (Vec2){r.left, r.top} : (Vec2){r.right, r.bottom};
            if (!crosses(builder, times(OUTWARD[side], crossing == LEAVING ? 1 : -1), on_line,
                         slack))
                continue;
            while (next_run(&patch, in_row, &OUTWARD[side], &run))
                add_sides(builder, caster, cells_rect(caster, run), side, side, crossing, slack);
        }
    }
}

void rush_add_edges(ShadowBuilder *builder, const Caster *caster, Crossing crossing, double slack)
{
    if (caster->def.kind == RUSH_CASTER_BOX)
        add_sides(builder, caster, caster->object.bounds, TOP, LEFT, crossing, slack);
    else if (caster->def.kind == RUSH_CASTER_POLYGON)
        add_polygon(builder, caster, crossing, slack);
    else
        add_tiles(builder, caster, crossing, slack);
}

void rush_add_solid_spans(ShadowBuilder *builder, const Caster *caster)
{
    if (caster->def.kind == RUSH_CASTER_BOX) {
        APPEND(builder, spans, caster->object.bounds);
        return;
    }
    const Patch patch = patch_of(builder, caster);
    for (int32_t y = patch.cells.top; y < patch.cells.bottom; y++)
        for (Box run = {patch.cells.left, y, patch.cells.left, y + 1};
             next_run(&patch, true, NULL, &run);)
            APPEND(builder, spans, cells_rect(caster, run));
}
