/* Finding the lights and view cones in a frame. */
#include "render/frame.h"

/* A directional light is cut into squares of this side, each with its own few casters. */
enum { SUN_BLOCK = 8 * TILE };

static bool add_source(Frame *frame, const Lamp *lamp, Box block)
{
    const rush_scene *scene = frame->scene;
    if (!RESERVE(&scene->allocator, frame->sources, frame->sources.count + 1)) return false;
    Source *source = &frame->sources.items[frame->sources.count++];
    source->shadows = NULL;
    source->lamp = *lamp;
    source->block = block;
    source->ground_tiles = source->tiles = (Box){INT32_MAX, INT32_MAX, 0, 0};
    rush_make_shine(scene, frame->grid, lamp,
                    group_step(frame) / min(scene->options.ground_aspect, 1), &source->shine);
    return true;
}

static bool add_point_lamp(Frame *frame, const Light *light)
{
    const Lamp lamp = rush_point_lamp(frame->scene, light);
    return (!light->def.view_cone && brightest(lamp.gain) == 0) ||
           add_source(frame, &lamp, (Box){0});
}

static bool add_directional_lamps(Frame *frame, const DirectionalLight *light)
{
    const Vec2 first = {floor(frame->origin.x / SUN_BLOCK) * SUN_BLOCK,
                        floor(frame->origin.y / SUN_BLOCK) * SUN_BLOCK};
    const Vec2 start = minus(first, frame->origin);
    for (int32_t y = (int32_t)start.y; y < frame->rows * TILE; y += SUN_BLOCK)
        for (int32_t x = (int32_t)start.x; x < frame->columns * TILE; x += SUN_BLOCK) {
            const Box block = {x, y, x + SUN_BLOCK, y + SUN_BLOCK};
            const Rect reach = rect_grown(rect_moved(rect_of_box(block), frame->origin),
                                          halo_margin(frame) + group_step(frame));
            const Lamp lamp =
                rush_directional_lamp(frame->scene, light, rect_to_world(frame->grid, reach));
            if (brightest(lamp.gain) == 0) return true;
            if (!add_source(frame, &lamp, block)) return false;
        }
    return true;
}

/* Lists grow at their heads, so both kinds are taken last to first. */
bool rush_gather_lamps(Frame *frame, bool lights, bool view_cones)
{
    const rush_scene *scene = frame->scene;
    const Pool *suns = &scene->pools[DIRECTIONAL_LIGHTS];
    for (uint32_t index = lights ? suns->last : 0; index;) {
        const DirectionalLight *light = pool_at(suns, index);
        if (light->def.enabled && !add_directional_lamps(frame, light)) return false;
        index = light->object.earlier;
    }
    if (!lights && !view_cones) return true;

    const double aspect = scene->options.ground_aspect,
                 rim = group_step(frame) * max(aspect, 1 / aspect);
    if (!rush_pool_search(&scene->allocator, &scene->pools[LIGHTS], world_in_frame(frame, rim + 1),
                          &frame->search))
        return false;
    const uint32_t count = frame->search.objects.count;
    if (!RESERVE(&scene->allocator, frame->sources, frame->sources.count + count)) return false;
    for (uint32_t i = count; i-- > 0;) {
        const Light *light = frame->search.objects.items[i].item;
        if ((light->def.view_cone ? view_cones : lights) && !add_point_lamp(frame, light))
            return false;
    }
    return true;
}
