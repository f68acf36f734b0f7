#include "scene/light.h"

#include "scene/objects.h"

rush_light rush_default_light(void)
{
    return (rush_light){
        .enabled = true,
        .radius = 100,
        .core = 0.2,
        .colour = {255, 255, 255, 255},
        .strength = 1,
        .cone = {.inner_angle = PI / 3, .outer_angle = PI / 2},
        .flicker = {.rate = 8},
        .sun_managed = true,
        .casts_shadows = true,
        .caster_mask = UINT32_MAX,
    };
}

static void check_ignored(rush_status *status, const rush_scene *scene, const rush_light *light,
                          const rush_light *old)
{
    rush_check_count(status, "ignored_count", light->ignored_count, 0, RUSH_MAX_IGNORED);
    if (status->code != RUSH_OK || light->ignored_count == 0) return;
    if (!light->ignored) {
        *status = rush_fail(RUSH_ERROR_ARGUMENT, "ignored", "must not be null");
        return;
    }
    for (uint32_t i = 0; i < light->ignored_count; i++) {
        const Id before = old && i < old->ignored_count ? ID(old->ignored[i]) : (Id){0};
        rush_check_reference(status, "ignored", "caster", &scene->pools[CASTERS],
                             ID(light->ignored[i]), before);
    }
}

static void check_light(rush_status *status, const rush_scene *scene, const void *def,
                        const void *old)
{
    const rush_light *light = def;
    rush_check_point(status, "position", light->position);
    rush_check_length(status, "radius", light->radius);
    rush_check_fraction(status, "core", light->core);
    rush_check_length(status, "strength", light->strength);
    rush_check_choice(status, "falloff", light->falloff, RUSH_FALLOFF_SMOOTH);
    rush_check_fraction(status, "lift", light->lift);
    rush_check_number(status, "cone.direction", light->cone.direction);
    rush_check_length(status, "cone.outer_angle", light->cone.outer_angle);
    rush_check_range(status, "cone.inner_angle", light->cone.inner_angle, 0,
                     light->cone.outer_angle);
    rush_check_number(status, "rotation", light->rotation);
    rush_check_fraction(status, "flicker.amount", light->flicker.amount);
    rush_check_length(status, "flicker.sway", light->flicker.sway);
    rush_check_range(status, "flicker.rate", light->flicker.rate, 0, 1e6);
    if (light->wall_offset.set) rush_check_number(status, "wall_offset", light->wall_offset.value);
    rush_check_length(status, "source_radius", light->source_radius);
    if (light->height.set) rush_check_length(status, "height", light->height.value);
    check_ignored(status, scene, light, old);
}

static References light_references(const void *def)
{
    const rush_light *light = def;
    return (References){.images = {{"cookie", light->cookie}},
                        .array_member = offsetof(rush_light, ignored),
                        .array_size = light->ignored_count * sizeof *light->ignored};
}

static bool place_light(rush_scene *scene, Object *object)
{
    const rush_light *light = &((Light *)object)->def;
    object->bounds =
        rect_grown(light_box(light, light->position, &scene->options), light->flicker.sway);
    return light->enabled && light->radius > 0;
}

const Kind rush_lights = {
    "light",          LIGHTS, sizeof(rush_light), offsetof(rush_light, position), check_light,
    light_references, NULL,   place_light};

DEFINE_CALLS(light, rush_lights)
DEFINE_MOVE(light, rush_lights)

rush_directional_light rush_default_directional_light(void)
{
    return (rush_directional_light){
        .enabled = true,
        .direction = PI / 2,
        .elevation = PI / 4,
        .colour = {255, 255, 255, 255},
        .strength = 1,
        .casts_shadows = true,
        .shadow_length = 64,
        .caster_mask = UINT32_MAX,
    };
}

static void check_directional(rush_status *status, const rush_scene *scene, const void *def,
                              const void *old)
{
    (void)scene, (void)old;
    const double right_angle = 1.571; /* as people round it */
    const rush_directional_light *light = def;
    rush_check_number(status, "direction", light->direction);
    rush_check_range(status, "elevation", light->elevation, 0, right_angle);
    rush_check_length(status, "strength", light->strength);
    rush_check_length(status, "shadow_length", light->shadow_length);
}

static References no_references(const void *def)
{
    (void)def;
    return (References){0};
}

/* They reach everywhere, so they are listed rather than searched for. */
static bool place_nowhere(rush_scene *scene, Object *object)
{
    (void)scene, (void)object;
    return false;
}

static const Kind directional_lights = {"directional light",
                                        DIRECTIONAL_LIGHTS,
                                        sizeof(rush_directional_light),
                                        0,
                                        check_directional,
                                        no_references,
                                        NULL,
                                        place_nowhere};

DEFINE_CALLS(directional_light, directional_lights)
