#include "scene/objects.h"

rush_options rush_default_options(void)
{
    const rush_colour black = {0, 0, 0, 255};
    return (rush_options){
        .ambient = {.colour = black},
        .shading = {.highlight_alpha = 0.24, .shadow_alpha = 0.32, .specular_alpha = 1},
        .ground_everywhere = true,
        .ground_aspect = 1,
        .soft_amount = 2,
        .smooth_masks = true,
        .implicit_masks = true,
        .wall_offset = -30,
        .wall_cutoff = 20,
        .sprite_wall_length = 0.75,
        .sprite_wall_intercept = 0.1,
        .ellipse_wall_length = 0.5,
        .darkness = black,
        .lightmap_scale = 1,
    };
}

static rush_status check_options(const rush_options *options)
{
    REQUIRE(options);
    rush_status status = success();
    rush_check_number(&status, "ambient.direction", options->ambient.direction);
    rush_check_choice(&status, "shading.style", options->shading.style, RUSH_NORMAL_SHADING_BANDS);
    rush_check_length(&status, "shading.highlight_alpha", options->shading.highlight_alpha);
    rush_check_length(&status, "shading.shadow_alpha", options->shading.shadow_alpha);
    rush_check_length(&status, "shading.specular_alpha", options->shading.specular_alpha);
    rush_check_range(&status, "ground_aspect", options->ground_aspect, 0.01, 100);
    rush_check_length(&status, "soft_amount", options->soft_amount);
    rush_check_length(&status, "penetration", options->penetration);
    rush_check_choice(&status, "wall_shadows", options->wall_shadows, RUSH_WALL_SHADOWS_RAYS);
    rush_check_number(&status, "wall_offset", options->wall_offset);
    rush_check_length(&status, "wall_cutoff", options->wall_cutoff);
    rush_check_length(&status, "sprite_wall_length", options->sprite_wall_length);
    rush_check_number(&status, "sprite_wall_intercept", options->sprite_wall_intercept);
    rush_check_length(&status, "ellipse_wall_length", options->ellipse_wall_length);
    rush_check_choice(&status, "light_blend", options->light_blend, RUSH_LIGHT_BLEND_MAX);
    rush_check_choice(&status, "scene_blend", options->scene_blend, RUSH_SCENE_BLEND_CANVAS);
    rush_check_fraction(&status, "light_highlight", options->light_highlight);
    rush_check_range(&status, "bands", options->bands, 0, 255);
    rush_check_length(&status, "cell_size", options->cell_size);
    const int32_t scale = options->lightmap_scale;
    if (status.code == RUSH_OK && scale != 1 && scale != 2 && scale != 4)
        return rush_fail(RUSH_ERROR_ARGUMENT, "lightmap_scale", "must be 1, 2 or 4, not %d", scale);
    return status;
}

rush_status rush_set_options(rush_scene *scene, const rush_options *options)
{
    REQUIRE(scene);
    TRY(check_options(options));
    const bool lights_reach_elsewhere = options->wall_offset != scene->options.wall_offset ||
                                        options->ground_aspect != scene->options.ground_aspect;
    scene->options = *options;
    scene->settings_revision = ++scene->revision;
    rush_update_daylight(scene);
    if (lights_reach_elsewhere)
        for (rush_light_id id = {0}; rush_next_light(scene, &id);)
            rush_object_changed(scene, &rush_lights, pool_at(&scene->pools[LIGHTS], id.index));
    return success();
}

rush_options rush_get_options(const rush_scene *scene)
{
    return scene ? scene->options : rush_default_options();
}
