#include "shadow/shadows.h"

#include "scene/caster.h"
#include "shadow/decal.h"
#include "shadow/horizon.h"
#include "shadow/outline.h"
#include "shadow/rays.h"
#include "shadow/wedge.h"

static bool blocks_light(const ShadowBuilder *builder, const Caster *caster)
{
    return is_hard(caster) && !rush_holds_light(builder, caster);
}

static bool has_body_in_shadow(const Caster *caster)
{
    return caster->def.shadows_itself &&
           (caster->def.kind != RUSH_CASTER_POLYGON || caster->def.polygon.closed);
}

static Throw throw_of(const ShadowBuilder *builder, const Caster *caster)
{
    const Lamp *lamp = builder->lamp;
    if (!lamp->light)
        return (Throw){false, 1, sun_shadow_length(lamp, caster) * builder->grid.scale};
    const rush_optional high = lamp->light->def.height, low = caster->def.height;
    if (!high.set || !low.set || high.value <= low.value) return (Throw){.endless = true};
    return (Throw){false, min(high.value / (high.value - low.value), 1e6), 0};
}

static double source_radius_of(const ShadowBuilder *builder)
{
    return builder->lamp->light ? builder->lamp->light->def.source_radius * builder->grid.scale : 0;
}

static bool shades_walls_by_rays(const ShadowBuilder *builder, const Caster *caster)
{
    return builder->scene->options.wall_shadows == RUSH_WALL_SHADOWS_RAYS &&
           caster->def.kind == RUSH_CASTER_BOX && source_radius_of(builder) == 0 &&
           throw_of(builder, caster).endless;
}

/* A caster's area is what light has entered and not yet left. Each term is wanted within `margin`
 * of its edge, or without one, all over the caster. */
static void add_crossings(ShadowBuilder *builder, const Caster *caster, const double *margin)
{
    const uint32_t first = builder->edges.count;
    rush_add_edges(builder, caster, ENTERING, 0);
    const uint32_t first_leaving = builder->edges.count;
    rush_add_edges(builder, caster, LEAVING, 0);
    for (uint32_t i = first; i < builder->edges.count; i++) {
        const Edge *edge = &builder->edges.items[i];
        rush_add_area_term(builder, edge, i < first_leaving ? 1 : -1,
                           margin ? rect_grown(rect_between(edge->a, edge->b), *margin)
                                  : rect_from_light(builder, caster->object.bounds));
    }
    builder->edges.count = first;
}

static void add_body(ShadowBuilder *builder, const Caster *caster)
{
    if (caster->def.kind == RUSH_CASTER_POLYGON) {
        add_crossings(builder, caster, NULL);
        return;
    }
    builder->spans.count = 0;
    rush_add_solid_spans(builder, caster);
    FOR_EACH (span, builder->spans) rush_add_rect(builder, rect_from_light(builder, *span));
}

/* Moves the edges from `first` on into wedges of their own. */
static void throw_edges(ShadowBuilder *builder, uint32_t first, Throw thrown)
{
    for (uint32_t i = first; i < builder->edges.count; i++)
        rush_add_wedge(builder, &builder->edges.items[i], thrown);
    builder->edges.count = first;
}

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
static float add_penumbras(ShadowBuilder *builder)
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

/* With `feet_only`, leaves out the casters that shade walls by rays. */
static Shadows cast_hard_shadows(ShadowBuilder *builder, bool feet_only, Arena *arena)
{
    const double source_radius = source_radius_of(builder);
    builder->edges.count = 0;
    for (uint32_t i = 0; i < builder->near->caster_count; i++) {
        const Caster *caster = builder->near->casters[i];
        if ((feet_only && shades_walls_by_rays(builder, caster)) || !blocks_light(builder, caster))
            continue;
        const Throw thrown = throw_of(builder, caster);
        /* A short shadow thrown from the near side might end before the far side. */
        if (has_body_in_shadow(caster) && !thrown.endless) add_body(builder, caster);
        if (!thrown.endless && thrown.stretch == 1 && thrown.extra == 0) continue;
        const uint32_t first = builder->edges.count;
        rush_add_edges(builder, caster,
                       has_body_in_shadow(caster) && thrown.endless ? ENTERING : LEAVING,
                       source_radius > 0 ? INFINITY : 0);
        /* Starting a pixel inside the body leaves no speck of light at a corner where they meet. */
        if (has_body_in_shadow(caster) && !thrown.endless)
            for (uint32_t e = first; e < builder->edges.count; e++)
                builder->edges.items[e].snap = -1;
        if (!thrown.endless && source_radius == 0) throw_edges(builder, first, thrown);
    }
    Shadows shadows = {.wedges_have_halo = source_radius == 0};
    if (source_radius == 0) rush_add_horizon(builder);
    shadows.wedges = rush_finish_list(builder, arena);
    if (source_radius > 0) shadows.source_radius = add_penumbras(builder);
    shadows.penumbras = rush_finish_list(builder, arena);
    return shadows;
}

static bool soaks(const ShadowBuilder *builder, const Caster *caster)
{
    return has_body_in_shadow(caster) && blocks_light(builder, caster);
}

/* Where the light first meets each caster. */
static void add_entries(ShadowBuilder *builder, double depth)
{
    for (uint32_t i = 0; i < builder->near->caster_count; i++) {
        const Caster *caster = builder->near->casters[i];
        if (!blocks_light(builder, caster)) continue;
        const uint32_t first = builder->edges.count;
        rush_add_edges(builder, caster, has_body_in_shadow(caster) ? ENTERING : LEAVING, 0);
        Throw thrown = throw_of(builder, caster);
        /* An entry must outlast its caster, or the next caster's face would look like a rim. */
        const Rect local = caster->def.kind == RUSH_CASTER_TILES ? (Rect){0} : caster->local;
        if (has_body_in_shadow(caster))
            thrown.extra +=
                depth + length((Vec2){local.right - local.left, local.bottom - local.top}) *
                            builder->grid.scale;
        if (!thrown.endless) throw_edges(builder, first, thrown);
    }
    rush_add_horizon(builder);
}

static void add_penetration(ShadowBuilder *builder, Shadows *ground, Arena *arena)
{
    const Neighbours *near = builder->near;
    const double depth = builder->scene->options.penetration * builder->grid.scale;
    builder->edges.count = 0;
    for (uint32_t i = 0; i < near->caster_count; i++)
        if (soaks(builder, near->casters[i])) add_body(builder, near->casters[i]);
    ground->bodies = rush_finish_list(builder, arena);
    if (ground->bodies.count == 0) return;

    for (uint32_t i = 0; i < near->caster_count; i++)
        if (soaks(builder, near->casters[i])) add_crossings(builder, near->casters[i], &depth);
    ground->crossings = rush_finish_list(builder, arena);
    add_entries(builder, depth);
    ground->entries = rush_finish_list(builder, arena);
    ground->penetration = (float)max(depth, 1e-6);
    ground->parallel = !builder->lamp->light;
    ground->direction[0] = (float)builder->lamp->direction.x;
    ground->direction[1] = (float)builder->lamp->direction.y;
}

/* A shadow on a wall that faces away still falls on any lit wall under it or within its halo. */
static void choose_walls(ShadowBuilder *builder)
{
    const Neighbours *near = builder->near;
    const double margin = builder->margin / builder->grid.scale;
    const double spill = halo_deviation(&builder->scene->options) > 0 ? margin : 0;
    builder->spans.count = builder->walls.count = 0;
    for (uint32_t i = 0; i < near->wall_count; i++) {
        const Rect bounds = near->walls[i]->object.bounds;
        if (rects_meet(bounds, rect_grown(builder->wanted, margin)) &&
            facing(builder->scene, builder->lamp, near->walls[i]) > 0)
            APPEND(builder, spans, rect_grown(bounds, spill));
    }
    for (uint32_t i = 0; i < near->wall_count; i++) {
        enum { WORTH_ASKING = 64 };
        if (!rects_meet(near->walls[i]->object.bounds, rect_grown(builder->wanted, 2 * margin)))
            continue;
        bool seen = builder->spans.count > WORTH_ASKING;
        for (uint32_t j = 0; j < builder->spans.count && j < WORTH_ASKING; j++)
            seen |= rects_meet(builder->spans.items[j], near->walls[i]->object.bounds);
        if (seen) APPEND(builder, walls, near->walls[i]);
    }
}

static void cast_on_walls(ShadowBuilder *builder, LampShadows *shadows, Arena *arena)
{
    bool any_by_rays = false, any_by_foot = false;
    builder->silhouettes.count = 0;
    for (uint32_t i = 0; i < builder->near->caster_count; i++) {
        const Caster *caster = builder->near->casters[i];
        if (!shades_walls_by_rays(builder, caster)) {
            any_by_foot |= is_hard(caster);
            continue;
        }
        any_by_rays = true;
        if (rects_meet(caster->object.bounds, builder->lamp->box) && blocks_light(builder, caster))
            rush_add_silhouette(builder, caster);
    }
    if (any_by_foot)
        shadows->feet =
            any_by_rays ? cast_hard_shadows(builder, true, arena) : shadows->layers[GROUND];

    for (rush_wall_layer layer = RUSH_WALL_LAYER_ONE; layer <= RUSH_WALL_LAYER_TWO; layer++) {
        Shadows *on_layer = &shadows->layers[WALL_ONE + layer];
        rush_add_ray_shadows(builder, layer);
        on_layer->wedges = rush_finish_list(builder, arena);
        on_layer->wedges_have_halo = true;
        rush_add_wall_decals(builder, layer);
        on_layer->decals = rush_finish_list(builder, arena);
    }
}

static void begin(ShadowBuilder *builder, const rush_scene *scene, PixelGrid grid, const Lamp *lamp,
                  const Neighbours *near)
{
    builder->scene = scene;
    builder->lamp = lamp;
    builder->near = near;
    builder->grid = grid;
    builder->failed = false;
    builder->wanted = builder->cropped ? builder->wanted : lamp->box;
    rush_place_eye(builder);
    builder->margin = 4 * halo_deviation(&scene->options) * grid.scale + 8;
    const Rect area = builder->area =
        rect_grown(rect_from_light(builder, near->area), builder->margin);
    builder->reach = length((Vec2){max(-area.left, area.right), max(-area.top, area.bottom)});
}

const LampShadows *rush_cast_shadows(ShadowBuilder *builder, const rush_scene *scene,
                                     PixelGrid grid, const Lamp *lamp, const Neighbours *near,
                                     Arena *arena)
{
    LampShadows *shadows = rush_arena_take(&scene->allocator, arena, sizeof *shadows);
    if (!shadows) return NULL;
    begin(builder, scene, grid, lamp, near);
    *shadows = (LampShadows){.layers[GROUND] = cast_hard_shadows(builder, false, arena)};
    choose_walls(builder);
    if (builder->walls.count > 0) cast_on_walls(builder, shadows, arena);

    if (scene->options.penetration > 0) add_penetration(builder, &shadows->layers[GROUND], arena);
    rush_add_ground_decals(builder);
    shadows->layers[GROUND].decals = rush_finish_list(builder, arena);
    return builder->failed ? NULL : shadows;
}
