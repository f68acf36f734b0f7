#include "io/objects.h"

static const rush_optional_colour black = {true, {0, 0, 0, 255}};
static const rush_optional_colour pale_grey = {true, {0xdd, 0xdd, 0xdd, 255}};

Settings rush_file_default_settings(int32_t version, bool lists_grounds)
{
    Settings settings = {.viewport = {.width = 1280, .height = 960},
                         .camera = rush_default_camera(),
                         .options = rush_default_options(),
                         .sun = rush_default_sun()};
    settings.camera.anchor = (rush_vec2){0.5, 0.5};
    settings.options.ground_everywhere = !lists_grounds;
    settings.sun.enabled = false;
    if (version == 0) {
        settings.options.wall_shadows = RUSH_WALL_SHADOWS_RAYS;
        settings.options.scene_blend = RUSH_SCENE_BLEND_CANVAS;
        settings.options.shading.style = RUSH_NORMAL_SHADING_BANDS;
        settings.options.ambient.highlight = settings.options.ambient.shadow = black;
        settings.options.implicit_masks = false;
    }
    return settings;
}

Object rush_file_default_object(int32_t version, Family family, rush_caster_kind kind)
{
    Object object;
    switch (family) {
    case FAMILY_LIGHT: return (Object){.light = rush_default_light()};
    case FAMILY_DIRECTIONAL_LIGHT:
        return (Object){.directional_light = rush_default_directional_light()};
    case FAMILY_CASTER: return (Object){.ordered = {rush_default_caster(kind), 0}};
    case FAMILY_GROUND:
        object = (Object){.ground = rush_default_ground()};
        object.ground.art.colour = pale_grey;
        return object;
    case FAMILY_WALL:
        object = (Object){.wall = rush_default_wall()};
        if (version == 0) object.wall.art.colour = pale_grey;
        return object;
    default: return (Object){.highlight = rush_default_highlight()};
    }
}

rush_status rush_add_any(rush_scene *scene, Family family, const Object *object, AnyId *id)
{
    switch (family) {
    case FAMILY_LIGHT: return rush_add_light(scene, &object->light, &id->light);
    case FAMILY_DIRECTIONAL_LIGHT:
        return rush_add_directional_light(scene, &object->directional_light,
                                          &id->directional_light);
    case FAMILY_CASTER: return rush_add_caster(scene, &object->ordered.caster, &id->caster);
    case FAMILY_GROUND: return rush_add_ground(scene, &object->ground, &id->ground);
    case FAMILY_WALL: return rush_add_wall(scene, &object->wall, &id->wall);
    default: return rush_add_highlight(scene, &object->highlight, &id->highlight);
    }
}

bool rush_next_any(const rush_scene *scene, Family family, AnyId *id, Object *object)
{
#define NEXT(kind, into)                                                                           \
    (rush_next_##kind(scene, &id->kind) && rush_get_##kind(scene, id->kind, into).code == RUSH_OK)
    switch (family) {
    case FAMILY_LIGHT: return NEXT(light, &object->light);
    case FAMILY_DIRECTIONAL_LIGHT: return NEXT(directional_light, &object->directional_light);
    case FAMILY_CASTER: return NEXT(caster, &object->ordered.caster);
    case FAMILY_GROUND: return NEXT(ground, &object->ground);
    case FAMILY_WALL: return NEXT(wall, &object->wall);
    default: return NEXT(highlight, &object->highlight);
    }
#undef NEXT
}
