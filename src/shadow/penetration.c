/* The shapes by which light reaches into casters. */
#include "shadow/hard.h"
#include "shadow/horizon.h"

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
        if (!thrown.endless) rush_throw_edges(builder, first, thrown);
    }
    rush_add_horizon(builder);
}

void rush_add_penetration(ShadowBuilder *builder, Shadows *ground, Arena *arena)
{
    const Neighbours *near = builder->near;
    const double depth = builder->scene->options.penetration * builder->grid.scale;
    builder->edges.count = 0;
    for (uint32_t i = 0; i < near->caster_count; i++)
        if (soaks(builder, near->casters[i])) rush_add_body(builder, near->casters[i]);
    ground->bodies = rush_finish_list(builder, arena);
    if (ground->bodies.count == 0) return;

    for (uint32_t i = 0; i < near->caster_count; i++)
        if (soaks(builder, near->casters[i])) rush_add_crossings(builder, near->casters[i], &depth);
    ground->crossings = rush_finish_list(builder, arena);
    add_entries(builder, depth);
    ground->entries = rush_finish_list(builder, arena);
    ground->penetration = (float)max(depth, 1e-6);
    ground->parallel = !builder->lamp->light;
    ground->direction[0] = (float)builder->lamp->direction.x;
    ground->direction[1] = (float)builder->lamp->direction.y;
}
