#include "shadow/lamp.h"

#include "scene/light.h"

static double random_level(uint64_t stream, int64_t step)
{
    return (double)(scramble(stream + (uint64_t)step) >> 11) * 0x1p-52 - 1;
}

/* Smooth noise in -1..1, with a new level at each whole `phase`. */
static double wander(uint32_t seed, uint32_t channel, double phase)
{
    const uint64_t stream = scramble((uint64_t)seed << 8 | (channel + 1));
    phase += (double)(stream & 255) / 256; /* so that lights do not turn together */
    const int64_t step = floor_to_int(phase);
    return mix(random_level(stream, step), random_level(stream, step + 1),
               smoothstep(phase - (double)step));
}

/* The most that a light's shape gives: a translucent colour's peak is away from its centre. */
static double peak_of_shape(const rush_light *light)
{
    const double alpha = alpha_of(light->colour);
    return alpha >= 0.5 || light->core == 1 || light->cookie.index ? alpha : 0.25 / (1 - alpha);
}

static double strength_under_sun(const rush_scene *scene, const rush_light *light, double strength)
{
    const double cap = scene->daylight.cap;
    if (cap >= 1 || !light->sun_managed) return strength;
    const double peak = brightest(rgb_of(light->colour, strength)) * peak_of_shape(light);
    return peak > cap ? strength * (cap / peak) : strength;
}

Lamp rush_point_lamp(const rush_scene *scene, const Light *light)
{
    const rush_light *def = &light->def;
    const rush_flicker *flicker = &def->flicker;
    Vec2 position = def->position;
    double strength = def->strength;
    uint64_t stamp = light->object.revision;
    if (flicker->amount > 0 || flicker->sway > 0) {
        const double phase = scene->time * flicker->rate;
        const Vec2 stray = {wander(flicker->seed, 1, phase), wander(flicker->seed, 2, phase)};
        strength *= 1 + flicker->amount * wander(flicker->seed, 0, phase);
        position = along(position, stray, flicker->sway / max(length(stray), 1));
        stamp = scramble(stamp) + key_of_number(phase);
    }
    return (Lamp){.light = light,
                  .position = position,
                  .box = light_box(def, position, &scene->options),
                  .gain = rgb_of(def->colour, strength_under_sun(scene, def, strength)),
                  .stamp = stamp};
}

Rect rush_lit_box(const rush_scene *scene, const Lamp *lamp, double margin)
{
    const rush_light *light = lamp->light ? &lamp->light->def : NULL;
    if (!light || !light->cone.enabled || light->cone.outer_angle >= 2 * PI) return lamp->box;
    const Vec2 axis = rush_direction(light->cone.direction),
               half = rush_direction(light->cone.outer_angle / 2);
    const Rect rays = rect_with(
        rect_between(turned(axis, half), turned(axis, (Vec2){half.x, -half.y})), (Vec2){0, 0});
    /* The arc reaches farthest along any of the four axes that it crosses. */
    const Rect sector = {-axis.x > half.x ? -1 : rays.left, -axis.y > half.x ? -1 : rays.top,
                         axis.x > half.x ? 1 : rays.right, axis.y > half.x ? 1 : rays.bottom};
    /* Turned or not, a cookie's corners lie beyond the radius. */
    const double reach = light->radius * (light->cookie.index ? CORNER_OF_SQUARE : 1);
    const Rect box = box_of_shape(light, lamp->position, &scene->options,
                                  rect_grown(rect_scaled(sector, reach), margin));
    return rect_overlap(rect_grown(box, margin + light->source_radius), lamp->box);
}

Lamp rush_directional_lamp(const rush_scene *scene, const DirectionalLight *light, Rect box)
{
    const double longest_run = 100; /* a light on the horizon would throw endless shadows */
    const rush_directional_light *def = &light->def;
    double direction = def->direction, elevation = def->elevation;
    double strength = def->strength * alpha_of(def->colour);
    if (scene->sun.enabled && same_id(ID(scene->sun.light), light->object.id)) {
        const double since_sunrise = (scene->sun.time_of_day - 6) * (PI / 12);
        const double altitude = max(rush_direction(since_sunrise).y, 0);
        direction = PI + since_sunrise;
        elevation *= altitude;
        strength *= smoothstep(saturate(2 * altitude));
    }
    const Vec2 climb = rush_direction(elevation);
    return (Lamp){.directional = light,
                  .position = {box.left, box.top},
                  .box = box,
                  .gain = rgb_of(def->colour, strength),
                  .direction = rush_direction(direction),
                  .run = clamp(climb.x / max(climb.y, 1e-9), 0, longest_run),
                  .stamp = light->object.revision};
}
