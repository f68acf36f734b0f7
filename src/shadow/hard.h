/* What a hard caster does to one lamp. */
#ifndef RUSH_SHADOW_HARD_H
#define RUSH_SHADOW_HARD_H

#include "scene/caster.h"
#include "shadow/outline.h"
#include "shadow/wedge.h"

static inline bool blocks_light(const ShadowBuilder *builder, const Caster *caster)
{
    return is_hard(caster) && !rush_holds_light(builder, caster);
}

static inline bool has_body_in_shadow(const Caster *caster)
{
    return caster->def.shadows_itself &&
           (caster->def.kind != RUSH_CASTER_POLYGON || caster->def.polygon.closed);
}

static inline Throw throw_of(const ShadowBuilder *builder, const Caster *caster)
{
    const Lamp *lamp = builder->lamp;
    if (!lamp->light)
        return (Throw){false, 1, sun_shadow_length(lamp, caster) * builder->grid.scale};
    const rush_optional high = lamp->light->def.height, low = caster->def.height;
    if (!high.set || !low.set || high.value <= low.value) return (Throw){.endless = true};
    return (Throw){false, min(high.value / (high.value - low.value), 1e6), 0};
}

static inline double source_radius_of(const ShadowBuilder *builder)
{
    return builder->lamp->light ? builder->lamp->light->def.source_radius * builder->grid.scale : 0;
}

/* A caster's area is what light has entered and not yet left. Each term is wanted within `margin`
 * of its edge, or without one, all over the caster. */
void rush_add_crossings(ShadowBuilder *builder, const Caster *caster, const double *margin);

/* Its own area, as wedges. */
void rush_add_body(ShadowBuilder *builder, const Caster *caster);

/* Moves the edges from `first` on into wedges of their own. */
void rush_throw_edges(ShadowBuilder *builder, uint32_t first, Throw thrown);

/* penumbra.c: adds a wedge for each of builder->edges, and gives the source's radius. */
float rush_add_penumbras(ShadowBuilder *builder);

/* penetration.c */
void rush_add_penetration(ShadowBuilder *builder, Shadows *ground, Arena *arena);

#endif
