#include "query/query.h"

/* The mean of max(N.L, 0) over all normals: a light that is folded into the ambient still gives a
 * ball as much in all. */
static const double FOLDED_SHARE = 0.25;

static rush_rgb scaled(rush_rgb light, double k)
{
    return (rush_rgb){(float)(light.r * k), (float)(light.g * k), (float)(light.b * k)};
}

static rush_vec3 vec3_of(Vec2 ground, double height)
{
    return (rush_vec3){(float)ground.x, (float)ground.y, (float)height};
}

static rush_vec3 position_of(const rush_scene *scene, const rush_contribution *source, Vec2 point)
{
    if (!source->light.index) {
        const Lamp sun = rush_directional_lamp(
            scene, pool_at(&scene->pools[DIRECTIONAL_LIGHTS], source->directional.index),
            (Rect){0});
        const double rise = 1 / length((Vec2){sun.run, 1});
        return vec3_of(times(sun.direction, -sun.run * rise), rise);
    }
    const Light *light = pool_at(&scene->pools[LIGHTS], source->light.index);
    const Vec2 offset = minus(rush_point_lamp(scene, light).position, point);
    return vec3_of((Vec2){offset.x, offset.y / scene->options.ground_aspect},
                   light->def.height.set ? light->def.height.value : light->def.radius / 4);
}

static bool is_directional(const rush_contribution *source) { return source->directional.index; }

/* The strength of the first light of a kind that gets no place. */
static double first_left_out(rush_contributions ranked, bool directional, int32_t places)
{
    for (size_t i = 0; i < ranked.count; i++)
        if (is_directional(&ranked.items[i]) == directional && places-- == 0)
            return strength_of(ranked.items[i].colour);
    return 0;
}

rush_status rush_probe_at(rush_query *query, rush_vec2 point, int32_t most_lights,
                          rush_probe *probe)
{
    REQUIRE(probe);
    rush_status status = success();
    rush_check_count(&status, "most_lights", most_lights, 0, RUSH_MAX_PROBE_LIGHTS);
    if (status.code != RUSH_OK) return status;
    rush_contributions ranked;
    TRY(rush_lights_reaching(query, NULL, point, &ranked));

    const double rivals[2] = {first_left_out(ranked, false, most_lights),
                              first_left_out(ranked, true, 1)};
    const double *daylight = query->scene->daylight.ambient.channel;
    *probe = (rush_probe){.ambient = {(float)daylight[0], (float)daylight[1], (float)daylight[2]},
                          .directional = {.position = {0, 0, 1}, .directional = true}};
    for (size_t i = 0; i < ranked.count; i++) {
        const rush_contribution *source = &ranked.items[i];
        const bool directional = is_directional(source);
        /* All of it at twice its rival's strength, and none by the time that they swap. */
        const double kept =
            smoothstep(saturate(2 - 2 * rivals[directional] / strength_of(source->colour)));
        const rush_rgb folded = scaled(source->colour, (1 - kept) * FOLDED_SHARE);
        probe->ambient = (rush_rgb){probe->ambient.r + folded.r, probe->ambient.g + folded.g,
                                    probe->ambient.b + folded.b};
        if (kept == 0) continue;
        *(directional ? &probe->directional : &probe->lights[probe->light_count++]) =
            (rush_probe_light){scaled(source->colour, kept),
                               position_of(query->scene, source, point), directional};
    }
    return status;
}
