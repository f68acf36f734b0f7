/* An isometric street at dusk: slanted walls, lamps with shadows of their own,
 * windows that glow. */
#include "film.h"

/* A plot is a diamond, twice HALF_WIDTH wide and twice SLANT deep. */
enum { HALF_WIDTH = 48, SLANT = 24, STOREYS = 56, ROOF = 64, STYLES = 3 };

typedef struct {
    Stage *stage;
    const Art *cobbles, *faces, *roofs, *lamp;
    Sprite *walker;
    rush_caster_id walker_shadow;
} Street;

/* From plots, along the street and across it, to the world. */
static rush_vec2 project(double along, double across)
{
    return (rush_vec2){(along - across) * HALF_WIDTH, (along + across) * SLANT};
}

/* `side` is -1 for the face on the left of the house's front corner, and 1 for the other. */
static void add_face(Street *street, rush_vec2 corner, int32_t style, int32_t side)
{
    rush_wall *face = &add_sprite(street->stage, street->faces, HALF_WIDTH, STOREYS + SLANT)->wall;
    face->source.x = (2 * style + (side > 0)) * HALF_WIDTH;
    face->position = (rush_vec2){corner.x - (side < 0 ? HALF_WIDTH : 0), corner.y - face->size.y};
    face->foot = side < 0 ? (rush_foot){.left = SLANT} : (rush_foot){.right = SLANT};
    face->surface_normal = (rush_vec2){side, 1};
    face->z_index = corner.y;
}

static void add_house(Street *street, rush_vec2 corner, int32_t style)
{
    add_face(street, corner, style, -1);
    add_face(street, corner, style, 1);
    Sprite *roof = add_sprite(street->stage, street->roofs, 2 * HALF_WIDTH, ROOF);
    stand_at(roof, (rush_vec2){corner.x, corner.y - STOREYS + 1});
    roof->wall.source.x = style * 2 * HALF_WIDTH;
    roof->wall.z_index = corner.y + 0.5;
    roof->wall.receives_light = false;

    const rush_vec2 plot[] = {project(0, 0), project(-1, 0), project(-1, -1), project(0, -1)};
    rush_caster footprint = rush_default_caster(RUSH_CASTER_POLYGON);
    footprint.position = corner;
    footprint.polygon.points = plot;
    footprint.polygon.point_count = COUNT(plot);
    check(rush_add_caster(street->stage->scene, &footprint, NULL));
}

static void add_lamp(Street *street, rush_vec2 foot)
{
    Sprite *post = add_sprite(street->stage, street->lamp, 9, 44);
    stand_at(post, foot);
    post->wall.z_index = foot.y + 2 * SLANT; /* in front of the house that it stands by */

    rush_light light = flame(foot, 135, (uint32_t)street->stage->sprite_count);
    light.colour = (rush_colour){255, 196, 120, 255};
    light.wall_offset = (rush_optional){true, -36};
    light.source_radius = 1.2;
    const rush_light_id id = add_light(street->stage, &light);

    /* The bars of the lantern shadow this light and no other. */
    const rush_vec2 bars[] = {{-9, -4.5}, {9, -4.5}, {-9, 4.5}, {9, 4.5}};
    for (int32_t i = 0; i < COUNT(bars); i++) {
        rush_caster bar = rush_default_caster(RUSH_CASTER_BOX);
        bar.size = (rush_vec2){1, 0.5};
        bar.position = (rush_vec2){foot.x + bars[i].x - 0.5, foot.y + bars[i].y - 0.25};
        bar.light = id;
        check(rush_add_caster(street->stage->scene, &bar, NULL));
    }
}

static void add_walker(Street *street)
{
    street->walker = add_sprite(street->stage, load_art(street->stage, "guard", 0), 16, 24);
    street->walker->wall.min_facing = 0.6;
    rush_caster shadow = rush_default_caster(RUSH_CASTER_SPRITE);
    shadow.size = street->walker->wall.size;
    shadow.sprite.image = street->walker->art->maps.sprite;
    shadow.sprite.length = (rush_throw){16, {true, 44}};
    check(rush_add_caster(street->stage->scene, &shadow, &street->walker_shadow));
}

static void build(Street *street, Stage *stage)
{
    rush_options options = rush_default_options();
    options.ground_aspect = 0.5;
    options.smooth_masks = false;
    options.ambient.shadow = (rush_optional_colour){true, {24, 24, 52, 255}};
    check(rush_set_options(stage->scene, &options));

    *street = (Street){.stage = stage};
    street->cobbles = load_art(stage, "cobbles", 0);
    street->faces = load_art(stage, "house-faces", WITH_GLOW);
    street->roofs = load_art(stage, "house-roofs", 0);
    street->lamp = load_art(stage, "lamp", WITH_GLOW);
    const double houses[] = {-2, -1, 0, 1.75, 2.75, 3.75}; /* with an alley in the middle */
    for (int32_t i = 0; i < COUNT(houses); i++)
        add_house(street, project(houses[i], 0), i % STYLES);
    add_lamp(street, project(-1.4, 0.6));
    add_lamp(street, project(0.9, 0.6));
    add_lamp(street, project(3.2, 0.6));
    add_lamp(street, project(0.2, 2.7));
    add_walker(street);
}

static void step(Street *street, double time)
{
    rush_scene *scene = street->stage->scene;
    rush_sun sun = rush_default_sun();
    sun.max_intensity = 1.2;
    sun.time_of_day = 18.4 + time / 4;
    check(rush_set_sun(scene, &sun));

    const rush_vec2 feet = project(time * 0.4 - 1.2, 1.15);
    stand_at(street->walker, feet);
    street->walker->wall.z_index = feet.y + 2 * SLANT;
    check(rush_move_caster(scene, street->walker_shadow, street->walker->wall.position));
}

static void draw(Street *street)
{
    Stage *stage = street->stage;
    look_at(stage, (rush_vec2){0, -6}, 2);
    paint_with(stage, street->cobbles, (rush_vec2){0, 0});
    fill_view(stage);
    draw_sprites(stage);
    check(rush_light_picture(stage->renderer, &stage->frame));
}

int main(int argc, char **argv)
{
    static Film film;
    start_film(&film, argc, argv);
    Street street;
    build(&street, &film.stage);
    while (next_tick(&film)) {
        step(&street, film.time);
        if (!wants_frame(&film)) continue;
        draw(&street);
        write_frame(&film);
    }
    return 0;
}
