#include "rescale.h"

#include "support/random_objects.h"

static void rescale_light(rush_light *light, double factor, Vec2 shift)
{
    light->position = along(shift, light->position, factor);
    light->radius *= factor;
    light->flicker.sway *= factor;
    light->wall_offset.value *= factor;
    light->source_radius *= factor;
    light->height.value *= factor;
}

static void rescale_area(Vec2 *position, Vec2 *size, double factor, Vec2 shift)
{
    *position = along(shift, *position, factor);
    *size = times(*size, factor);
}

static void rescale_caster(rush_caster *caster, double factor, Vec2 shift)
{
    static Vec2 points[MOST_POINTS];
    rescale_area(&caster->position, &caster->size, factor, shift);
    caster->height.value *= factor;
    if (caster->kind == RUSH_CASTER_POLYGON) {
        for (uint32_t i = 0; i < caster->polygon.point_count; i++)
            points[i] = times(caster->polygon.points[i], factor);
        caster->polygon.points = points;
    } else if (caster->kind >= RUSH_CASTER_SPRITE) {
        rush_throw *reach =
            caster->kind == RUSH_CASTER_SPRITE ? &caster->sprite.length : &caster->ellipse.distance;
        reach->min *= factor;
        reach->max.value *= factor;
    }
}

static void rescale_wall(rush_wall *wall, double factor, Vec2 shift)
{
    rescale_area(&wall->position, &wall->size, factor, shift);
    wall->foot = (rush_foot){wall->foot.left * factor, wall->foot.right * factor};
    wall->repeat = false;
}

static void rescale_ground(rush_ground *ground, double factor, Vec2 shift)
{
    rescale_area(&ground->position, &ground->size, factor, shift);
    ground->art = (rush_art){.colour = ground->art.colour, .emissive = ground->art.emissive};
}

void rescale_stage(double factor, Vec2 shift)
{
    EDIT_EACH(light, rescale_light(&def, factor, shift))
    EDIT_EACH(directional_light, def.shadow_length *= factor)
    EDIT_EACH(caster, rescale_caster(&def, factor, shift))
    EDIT_EACH(wall, rescale_wall(&def, factor, shift))
    EDIT_EACH(ground, rescale_ground(&def, factor, shift))
    EDIT_EACH(highlight, rescale_area(&def.position, &def.size, factor, shift))
    rush_options *options = &stage.options;
    options->soft_amount *= factor;
    options->penetration *= factor;
    options->wall_offset *= factor;
    options->wall_cutoff *= factor;
    options->cell_size *= factor;
    rush_camera camera = rush_get_camera(stage.scene);
    camera.position = along(shift, camera.position, factor);
    camera.scale /= factor;
    ASSERT_OK(rush_set_camera(stage.scene, &camera));
}
