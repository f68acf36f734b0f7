#include "shadow/shadows.h"

#include "shadow/decal.h"
#include "shadow/hard.h"
#include "shadow/horizon.h"
#include "shadow/rays.h"

static bool shades_walls_by_rays(const ShadowBuilder *builder, const Caster *caster)
{
    return builder->scene->options.wall_shadows == RUSH_WALL_SHADOWS_RAYS &&
           caster->def.kind == RUSH_CASTER_BOX && source_radius_of(builder) == 0 &&
           throw_of(builder, caster).endless;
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
        if (builder->lamp->light && !rects_touch(caster->object.bounds, builder->near->area))
            continue;
        const Throw thrown = throw_of(builder, caster);
        /* A short shadow thrown from the near side might end before the far side. */
        if (has_body_in_shadow(caster) && !thrown.endless) rush_add_body(builder, caster);
        if (!thrown.endless && thrown.stretch == 1 && thrown.extra == 0) continue;
        const uint32_t first = builder->edges.count;
        rush_add_edges(builder, caster,
                       has_body_in_shadow(caster) && thrown.endless ? ENTERING : LEAVING,
                       source_radius > 0 ? INFINITY : 0);
        /* Starting a pixel inside the body leaves no speck of light at a corner where they meet. */
        if (has_body_in_shadow(caster) && !thrown.endless)
            for (uint32_t e = first; e < builder->edges.count; e++)
                builder->edges.items[e].snap = -1;
        if (!thrown.endless && source_radius == 0) rush_throw_edges(builder, first, thrown);
    }
    Shadows shadows = {.wedges_have_halo = source_radius == 0};
    if (source_radius == 0) rush_add_horizon(builder);
    shadows.wedges = rush_finish_list(builder, arena);
    if (source_radius > 0) shadows.source_radius = rush_add_penumbras(builder);
    shadows.penumbras = rush_finish_list(builder, arena);
    return shadows;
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
        if (seen) APPEND(builder, walls, (WallEntry){near->walls[i]});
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
    builder->margin = shadow_margin(&scene->options, grid.scale);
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

    if (scene->options.penetration > 0)
        rush_add_penetration(builder, &shadows->layers[GROUND], arena);
    rush_add_ground_decals(builder);
    shadows->layers[GROUND].decals = rush_finish_list(builder, arena);
    return builder->failed ? NULL : shadows;
}
