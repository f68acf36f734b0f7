#include "edits.h"

#include "trial.h"

static rush_pixel_rect pose(const rush_scene *scene, rush_image_id sheet, int32_t frame)
{
    enum { POSES = 4 };
    rush_image image;
    require(rush_get_image(scene, sheet, &image));
    return (rush_pixel_rect){frame % POSES, 0, image.width - POSES, image.height};
}

void animate_figures(rush_scene *scene, rush_image_id sprite, int32_t frame)
{
    for (rush_wall_id id = {0}; rush_next_wall(scene, &id);) {
        rush_wall wall;
        require(rush_get_wall(scene, id, &wall));
        if (wall.art.sprite.index != sprite.index) continue;
        wall.source = pose(scene, sprite, frame);
        require(rush_set_wall(scene, id, &wall));
    }
    for (rush_caster_id id = {0}; rush_next_caster(scene, &id);) {
        rush_caster caster;
        require(rush_get_caster(scene, id, &caster));
        if (caster.kind != RUSH_CASTER_SPRITE) continue;
        caster.sprite.source = pose(scene, caster.sprite.image, frame);
        require(rush_set_caster(scene, id, &caster));
    }
}

#define MOVE_ALL(kind)                                                                             \
    for (rush_##kind##_id id = {0}; rush_next_##kind(scene, &id);) {                               \
        rush_##kind object;                                                                        \
        require(rush_get_##kind(scene, id, &object));                                              \
        object.position.x += distance;                                                             \
        require(rush_move_##kind(scene, id, object.position));                                     \
    }

void move_everything(rush_scene *scene, double distance)
{
    MOVE_ALL(light);
    MOVE_ALL(caster);
    MOVE_ALL(wall);
}

#define REPLACE_OLDEST(kind)                                                                       \
    do {                                                                                           \
        rush_##kind##_id id = {0};                                                                 \
        rush_##kind object;                                                                        \
        if (!rush_next_##kind(scene, &id)) break;                                                  \
        require(rush_get_##kind(scene, id, &object));                                              \
        require(rush_add_##kind(scene, &object, NULL));                                            \
        require(rush_remove_##kind(scene, id));                                                    \
    } while (0)

void replace_oldest(rush_scene *scene, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        REPLACE_OLDEST(light);
        REPLACE_OLDEST(caster);
        REPLACE_OLDEST(wall);
    }
}
