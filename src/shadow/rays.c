#include "shadow/rays.h"

#include "shadow/decal.h"
#include "shadow/wedge.h"

void rush_add_silhouette(ShadowBuilder *builder, const Caster *caster)
{
    const Rect k = rect_moved(caster->object.bounds, times(builder->lamp->position, -1));
    const bool above = k.top >= 0, below = k.bottom <= 0, to_left = k.left >= 0,
               to_right = k.right <= 0;
    const double near_x = to_left ? k.left : k.right, near_y = above ? k.top : k.bottom;
    const Vec2 left = {above   ? k.right
                       : below ? k.left
                               : near_x,
                       to_left    ? k.top
                       : to_right ? k.bottom
                                  : near_y};
    const Vec2 right = {above   ? k.left
                        : below ? k.right
                                : near_x,
                        to_left    ? k.bottom
                        : to_right ? k.top
                                   : near_y};
    if (left.y < 0 || right.y < 0)
        APPEND(builder, silhouettes,
               (Silhouette){caster,
                            left,
                            right,
                            {left.y < 0 ? left.x / left.y : 0, right.y < 0 ? right.x / right.y : 0},
                            UNASKED});
}

/* Whether another box, lit or not, starts at this one's bottom. */
static bool stands_on_another(ShadowBuilder *builder, Silhouette *box)
{
    if (box->footing != UNASKED) return box->footing == STANDS_ON_ANOTHER;
    const Pool *casters = &builder->scene->pools[CASTERS];
    const Rect k = box->caster->object.bounds;
    builder->failed |=
        !rush_index_find(&builder->scene->allocator, &casters->index,
                         (Rect){k.left, k.bottom, k.right, k.bottom}, &builder->numbers);
    box->footing = STANDS_ALONE;
    FOR_EACH (number, builder->numbers) {
        const Caster *other = pool_at(casters, *number);
        if (other->def.kind == RUSH_CASTER_BOX && other->object.bounds.top == k.bottom)
            box->footing = STANDS_ON_ANOTHER;
    }
    return box->footing == STANDS_ON_ANOTHER;
}

/* A box that stands beside the wall shades it only if a ray leans that way. */
static bool leans_away(const Silhouette *box, const Wall *wall, double foot)
{
    const Rect k = box->caster->object.bounds, w = wall->object.bounds;
    if (foot < k.top) return false;
    return (k.right <= w.left && box->left.x <= 0 && box->right.x <= 0) ||
           (k.left >= w.right && box->left.x >= 0 && box->right.x >= 0);
}

/* `face` is the wall, in pixels from the light. */
static void add_span(ShadowBuilder *builder, Silhouette *box, const Wall *wall, Rect face)
{
    const double foot = foot_near(wall, box->caster);
    const double rise = (foot - builder->lamp->position.y) * builder->grid.scale;
    const Rect span = {max(box->left.y < 0 ? box->runs.x * rise : face.left, face.left), face.top,
                       min(box->right.y < 0 ? box->runs.y * rise : face.right, face.right),
                       face.bottom};
    if (!((span.left < span.right) & shades(box->caster, wall, foot)) ||
        leans_away(box, wall, foot))
        return;
    if (foot != box->caster->object.bounds.bottom || stands_on_another(builder, box))
        APPEND(builder, spans, span);
}

static void add_union_of_spans(ShadowBuilder *builder)
{
    builder->order.count = 0;
    FOR_EACH (span, builder->spans)
        APPEND(builder, order, (Keyed){key_of_number(span->left), span});
    rush_sort_order(builder);
    for (uint32_t i = 0; i < builder->order.count;) {
        Rect joined = *(const Rect *)builder->order.items[i++].item;
        for (; i < builder->order.count &&
               rects_touch(joined, *(const Rect *)builder->order.items[i].item);
             i++)
            joined = rect_union(joined, *(const Rect *)builder->order.items[i].item);
        rush_add_rect(builder, joined);
    }
}

void rush_add_ray_shadows(ShadowBuilder *builder, rush_wall_layer layer)
{
    for (uint32_t i = 0; i < builder->walls.count && builder->silhouettes.count > 0; i++) {
        const Wall *wall = builder->walls.items[i].wall;
        if (wall->def.layer != layer) continue;
        const Rect face = snapped_from_light(builder, wall->object.bounds);
        if (!has_area(face)) continue;
        builder->spans.count = 0;
        FOR_EACH (box, builder->silhouettes) add_span(builder, box, wall, face);
        if (builder->spans.count > 0) add_union_of_spans(builder);
    }
}
