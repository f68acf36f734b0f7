#include "shadow/hard.h"

void rush_add_crossings(ShadowBuilder *builder, const Caster *caster, const double *margin)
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

void rush_add_body(ShadowBuilder *builder, const Caster *caster)
{
    if (caster->def.kind == RUSH_CASTER_POLYGON) {
        rush_add_crossings(builder, caster, NULL);
        return;
    }
    builder->spans.count = 0;
    rush_add_solid_spans(builder, caster);
    FOR_EACH (span, builder->spans) rush_add_rect(builder, rect_from_light(builder, *span));
}

void rush_throw_edges(ShadowBuilder *builder, uint32_t first, Throw thrown)
{
    for (uint32_t i = first; i < builder->edges.count; i++)
        rush_add_wedge(builder, &builder->edges.items[i], thrown);
    builder->edges.count = first;
}
