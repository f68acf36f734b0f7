#include "scene/objects.h"

static void check_rectangle(rush_status *status, Vec2 position, Vec2 size)
{
    rush_check_point(status, "position", position);
    rush_check_size(status, "size", size);
}

static bool place_rectangle(Object *object, bool enabled, Vec2 position, Vec2 size)
{
    object->bounds = rect_at(position, size);
    return enabled && has_area(object->bounds);
}

static References art_references(const rush_art *art, rush_image_id mask, rush_pixel_rect source)
{
    return (References){.images = {{"art.sprite", art->sprite},
                                   {"art.normal_map", art->normal_map},
                                   {"art.specular_map", art->specular_map},
                                   {"art.emissive_map", art->emissive_map},
                                   {"mask", mask}},
                        .source_field = "source",
                        .source = source};
}

rush_ground rush_default_ground(void) { return (rush_ground){.enabled = true, .size = {256, 256}}; }

static void check_ground(rush_status *status, const rush_scene *scene, const void *def,
                         const void *old)
{
    (void)scene, (void)old;
    const rush_ground *ground = def;
    check_rectangle(status, ground->position, ground->size);
    rush_check_number(status, "z_index", ground->z_index);
}

static References ground_references(const void *def)
{
    return art_references(&((const rush_ground *)def)->art, (rush_image_id){0},
                          (rush_pixel_rect){0});
}

static bool place_ground(rush_scene *scene, Object *object)
{
    (void)scene;
    const rush_ground *ground = &((Ground *)object)->def;
    return place_rectangle(object, ground->enabled, ground->position, ground->size);
}

static const Kind grounds = {
    "ground",          GROUNDS, sizeof(rush_ground), offsetof(rush_ground, position), check_ground,
    ground_references, NULL,    place_ground};

DEFINE_CALLS(ground, grounds)
DEFINE_MOVE(ground, grounds)

rush_wall rush_default_wall(void)
{
    return (rush_wall){.enabled = true, .size = {64, 64}, .receives_light = true};
}

static void check_wall(rush_status *status, const rush_scene *scene, const void *def,
                       const void *old)
{
    (void)scene, (void)old;
    const rush_wall *wall = def;
    check_rectangle(status, wall->position, wall->size);
    rush_check_number(status, "z_index", wall->z_index);
    rush_check_choice(status, "layer", wall->layer, RUSH_WALL_LAYER_TWO);
    rush_check_point(status, "surface_normal", wall->surface_normal);
    rush_check_fraction(status, "min_facing", wall->min_facing);
    rush_check_number(status, "foot.left", wall->foot.left);
    rush_check_number(status, "foot.right", wall->foot.right);
}

static References wall_references(const void *def)
{
    const rush_wall *wall = def;
    return art_references(&wall->art, wall->mask, wall->source);
}

static bool place_wall(rush_scene *scene, Object *object)
{
    (void)scene;
    const rush_wall *wall = &((Wall *)object)->def;
    return place_rectangle(object, wall->enabled, wall->position, wall->size);
}

static const Kind walls = {
    "wall",          WALLS, sizeof(rush_wall), offsetof(rush_wall, position), check_wall,
    wall_references, NULL,  place_wall};

DEFINE_CALLS(wall, walls)
DEFINE_MOVE(wall, walls)

rush_highlight rush_default_highlight(void)
{
    return (rush_highlight){.enabled = true, .size = {64, 64}, .colour = {255, 255, 255, 255}};
}

static void check_highlight(rush_status *status, const rush_scene *scene, const void *def,
                            const void *old)
{
    (void)scene, (void)old;
    const rush_highlight *highlight = def;
    check_rectangle(status, highlight->position, highlight->size);
}

static References highlight_references(const void *def)
{
    const rush_highlight *highlight = def;
    return (References){.images = {{"sprite", highlight->sprite}},
                        .source_field = "source",
                        .source = highlight->source};
}

static bool place_highlight(rush_scene *scene, Object *object)
{
    (void)scene;
    const rush_highlight *highlight = &((Highlight *)object)->def;
    return place_rectangle(object, highlight->enabled, highlight->position, highlight->size);
}

static const Kind highlights = {"highlight",
                                HIGHLIGHTS,
                                sizeof(rush_highlight),
                                offsetof(rush_highlight, position),
                                check_highlight,
                                highlight_references,
                                NULL,
                                place_highlight};

DEFINE_CALLS(highlight, highlights)
DEFINE_MOVE(highlight, highlights)
