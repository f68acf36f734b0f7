#include "random_scene.h"

#include "random_objects.h"

typedef rush_status Edit(Maker *maker, rush_scene *scene);

static const rush_status nothing_to_do = {RUSH_OK, NULL, ""};

#define DEFINE_ADD(kind)                                                                           \
    static rush_status add_##kind(Maker *maker, rush_scene *scene)                                 \
    {                                                                                              \
        const rush_##kind made = make_##kind(maker);                                               \
        return rush_add_##kind(scene, &made, NULL);                                                \
    }

/* change_<kind>() adds, removes, replaces, or switches on or off. */
#define DEFINE_CHANGE(kind)                                                                        \
    DEFINE_ADD(kind)                                                                               \
    static rush_status change_##kind(Maker *maker, rush_scene *scene)                              \
    {                                                                                              \
        const rush_##kind##_id id = any_##kind(maker);                                             \
        if (!id.index || one_in(maker->random, 5)) return add_##kind(maker, scene);                \
        if (one_in(maker->random, 4)) return rush_remove_##kind(scene, id);                        \
        rush_##kind def = make_##kind(maker);                                                      \
        if (one_in(maker->random, 3) && rush_get_##kind(scene, id, &def).code == RUSH_OK)          \
            def.enabled = !def.enabled;                                                            \
        return rush_set_##kind(scene, id, &def);                                                   \
    }

/* move_<kind>() nudges an object, or puts it anywhere. */
#define DEFINE_MOVE(kind)                                                                          \
    DEFINE_CHANGE(kind)                                                                            \
    static rush_status move_##kind(Maker *maker, rush_scene *scene)                                \
    {                                                                                              \
        const rush_##kind##_id id = any_##kind(maker);                                             \
        rush_##kind def;                                                                           \
        if (rush_get_##kind(scene, id, &def).code != RUSH_OK) return nothing_to_do;                \
        return rush_move_##kind(scene, id, next_place(maker->random, def.position));               \
    }

static rush_vec2 next_place(Random *random, rush_vec2 place)
{
    if (one_in(random, 2)) return random_place(random);
    place.x += random_int(random, -8, 8) / 4.0;
    place.y += random_int(random, -8, 8) / 4.0;
    return place;
}

DEFINE_ADD(image)
DEFINE_CHANGE(directional_light)
DEFINE_MOVE(light)
DEFINE_MOVE(caster)
DEFINE_MOVE(ground)
DEFINE_MOVE(wall)
DEFINE_MOVE(highlight)

static rush_status change_image(Maker *maker, rush_scene *scene)
{
    const rush_image_id id = any_image(maker);
    rush_image image;
    if (rush_get_image(scene, id, &image).code != RUSH_OK || one_in(maker->random, 6))
        return add_image(maker, scene);
    if (one_in(maker->random, 4) && rush_remove_image(scene, id).code == RUSH_OK)
        return nothing_to_do;
    image = make_image_of_size(maker, image.width, image.height);
    return rush_set_image(scene, id, &image);
}

/* Turns a polygon or flips a tile. */
static rush_status reshape_caster(Maker *maker, rush_scene *scene)
{
    for (int32_t tries = 0; tries < 8; tries++) {
        const rush_caster_id id = any_caster(maker);
        rush_caster caster;
        if (rush_get_caster(scene, id, &caster).code != RUSH_OK) break;
        if (caster.kind == RUSH_CASTER_POLYGON)
            return rush_turn_polygon(scene, id, random_between(maker->random, -7, 7));
        if (caster.kind != RUSH_CASTER_TILES) continue;
        const int32_t column = random_int(maker->random, 0, caster.tiles.columns - 1);
        const int32_t row = random_int(maker->random, 0, caster.tiles.rows - 1);
        const bool solid = caster.tiles.cells[row * caster.tiles.columns + column];
        return rush_set_tile(scene, id, column, row, !solid);
    }
    return nothing_to_do;
}

static rush_status change_options(Maker *maker, rush_scene *scene)
{
    const rush_options options = make_options(maker);
    return rush_set_options(scene, &options);
}

static rush_status change_sun(Maker *maker, rush_scene *scene)
{
    const rush_sun sun = make_sun(maker);
    return rush_set_sun(scene, &sun);
}

static rush_status change_time(Maker *maker, rush_scene *scene)
{
    return rush_set_time(scene, random_between(maker->random, -10, 100));
}

static rush_status change_camera(Maker *maker, rush_scene *scene)
{
    const rush_camera camera = random_camera(maker->random);
    return rush_set_camera(scene, &camera);
}

rush_status random_scene(Random *random, rush_scene *scene)
{
    /* Lights and casters refer to each other, so each comes both before and after the other. */
    static const struct {
        Edit *edit;
        int32_t least, most;
    } steps[] = {
        {add_image, 3, 6},      {add_light, 1, 3},  {add_caster, 2, 10},
        {add_light, 1, 5},      {add_caster, 0, 6}, {add_directional_light, -2, 2},
        {add_ground, 0, 3},     {add_wall, 0, 10},  {add_highlight, -2, 3},
        {change_options, 1, 1}, {change_sun, 1, 1}, {change_time, 1, 1},
        {change_camera, 1, 1},
    };
    Maker maker = {.random = random, .scene = scene};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++)
        for (int32_t n = random_int(random, steps[i].least, steps[i].most); n > 0; n--) {
            const rush_status status = steps[i].edit(&maker, scene);
            if (status.code != RUSH_OK) return status;
        }
    return nothing_to_do;
}

rush_status random_edit(Random *random, rush_scene *scene)
{
    /* Edits of single objects come most often, since they leave most of a cache standing. */
    static Edit *const edits[] = {
        change_light,
        change_light,
        move_light,
        move_light,
        change_caster,
        change_caster,
        move_caster,
        move_caster,
        reshape_caster,
        reshape_caster,
        change_wall,
        change_wall,
        move_wall,
        move_wall,
        change_ground,
        move_ground,
        change_highlight,
        move_highlight,
        change_directional_light,
        change_image,
        change_options,
        change_sun,
        change_time,
    };
    Maker maker = {.random = random, .scene = scene};
    return edits[random_bits(random) % (sizeof edits / sizeof *edits)](&maker, scene);
}
