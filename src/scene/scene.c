#include "scene/objects.h"

rush_status rush_scene_create(const rush_allocator *allocator, rush_scene **scene)
{
    REQUIRE(scene);
    rush_allocator chosen;
    TRY(rush_choose_allocator(allocator, &chosen));
    rush_scene *made = rush_allocate(&chosen, 1, sizeof *made);
    if (!made) return out_of_memory();
    *made = (rush_scene){
        .allocator = chosen,
        .pools = {[IMAGES] = {.slot_size = sizeof(Image)},
                  [LIGHTS] = {.slot_size = sizeof(Light)},
                  [DIRECTIONAL_LIGHTS] = {.slot_size = sizeof(DirectionalLight)},
                  [CASTERS] = {.slot_size = sizeof(Caster)},
                  [GROUNDS] = {.slot_size = sizeof(Ground)},
                  [WALLS] = {.slot_size = sizeof(Wall)},
                  [HIGHLIGHTS] = {.slot_size = sizeof(Highlight)}},
        .camera = rush_default_camera(),
        .options = rush_default_options(),
        .sun = rush_default_sun(),
    };
    made->sun.enabled = false;
    rush_update_daylight(made);
    *scene = made;
    return success();
}

void rush_scene_destroy(rush_scene *scene)
{
    if (!scene) return;
    const rush_allocator allocator = scene->allocator;
    rush_release_arrays(scene, &rush_lights);
    rush_release_arrays(scene, &rush_casters);
    for (rush_image_id id = {0}; rush_next_image(scene, &id);)
        rush_release(&allocator, image_of(scene, id)->quads);
    for (int i = 0; i < POOL_COUNT; i++) rush_pool_release(&allocator, &scene->pools[i]);
    rush_release(&allocator, scene);
}

rush_status rush_set_time(rush_scene *scene, double seconds)
{
    REQUIRE(scene);
    rush_status status = success();
    rush_check_number(&status, "time", seconds);
    if (status.code == RUSH_OK) scene->time = seconds;
    return status;
}

double rush_get_time(const rush_scene *scene) { return scene ? scene->time : 0; }
