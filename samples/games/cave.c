/* A platformer's cave. Light soaks into the rims of the rock, and a parallax background goes in
 * behind the lit picture, which has kept its transparency. */
#include "film.h"

#include <math.h>

enum { FLOOR_LEVEL = 136 };

static const rush_vec2 ROOF[] = {
    {-40, -20}, {520, -20}, {520, 40}, {452, 30}, {436, 58}, {422, 28}, {372, 20},
    {340, 34},  {328, 66},  {314, 36}, {280, 24}, {236, 30}, {226, 50}, {214, 28},
    {170, 22},  {140, 38},  {126, 76}, {110, 40}, {70, 30},  {40, 52},  {-40, 60},
};
static const rush_vec2 NEAR_BANK[] = {
    {-40, 110}, {24, 116},  {44, FLOOR_LEVEL}, {196, FLOOR_LEVEL},
    {202, 152}, {196, 200}, {-40, 200},
};
static const rush_vec2 FAR_BANK[] = {
    {244, 200}, {238, 154}, {244, FLOOR_LEVEL}, {388, FLOOR_LEVEL},
    {404, 118}, {520, 108}, {520, 200},
};
static const rush_vec2 LEDGE[] = {{256, 84}, {312, 84}, {306, 96}, {286, 104}, {264, 98}};
static const rush_contour TERRAIN[] = {{ROOF, COUNT(ROOF)},
                                       {NEAR_BANK, COUNT(NEAR_BANK)},
                                       {FAR_BANK, COUNT(FAR_BANK)},
                                       {LEDGE, COUNT(LEDGE)}};

typedef struct {
    Stage *stage;
    const Art *rock, *crystal, *near, *far;
    Sprite *hero;
    rush_light_id torch;
    rush_vec2 feet;
} Cave;

static void add_terrain(Stage *stage)
{
    for (int32_t i = 0; i < COUNT(TERRAIN); i++) {
        rush_caster rock = rush_default_caster(RUSH_CASTER_POLYGON);
        rock.polygon.points = TERRAIN[i].points;
        rock.polygon.point_count = TERRAIN[i].count;
        rock.shadows_itself = true;
        check(rush_add_caster(stage->scene, &rock, NULL));
    }
}

static void add_glow(Stage *stage, rush_vec2 position, rush_colour colour)
{
    rush_light light = rush_default_light();
    light.position = position;
    light.radius = 120;
    light.colour = colour;
    light.falloff = RUSH_FALLOFF_SMOOTH;
    add_light(stage, &light);
}

static void add_crystal(Cave *cave, rush_vec2 feet, rush_colour colour)
{
    Sprite *crystal = add_sprite(cave->stage, cave->crystal, 24, 28);
    stand_at(crystal, feet);
    crystal->wall.art.emissive = (rush_optional_colour){true, colour};
    crystal->wall.z_index = -1;
    add_glow(cave->stage, (rush_vec2){feet.x, feet.y - 18}, colour);
}

static void build(Cave *cave, Stage *stage)
{
    rush_options options = rush_default_options();
    options.ambient.colour = (rush_colour){30, 30, 52, 255};
    options.penetration = 26;
    options.wall_offset = 0; /* seen from the side, a light is where it appears to be */
    options.smooth_masks = false;
    check(rush_set_options(stage->scene, &options));

    *cave = (Cave){.stage = stage};
    cave->rock = load_art(stage, "rock", 0);
    cave->crystal = load_art(stage, "crystal", 0);
    cave->near = load_art(stage, "cave-near", 0);
    cave->far = load_art(stage, "cave-far", 0);
    add_terrain(stage);
    add_crystal(cave, (rush_vec2){70, FLOOR_LEVEL}, (rush_colour){170, 90, 255, 255});
    add_crystal(cave, (rush_vec2){276, 84}, (rush_colour){60, 200, 255, 255});
    add_crystal(cave, (rush_vec2){372, FLOOR_LEVEL}, (rush_colour){70, 240, 170, 255});
    add_glow(stage, (rush_vec2){220, 186}, (rush_colour){255, 70, 20, 255}); /* lava, far below */

    cave->hero = add_sprite(stage, load_art(stage, "hero", WITH_GLOW), 16, 24);
    cave->hero->wall.min_facing = 1;
    /* A wall is as lit as the point under its foot, which must be in the air and not in rock. */
    cave->hero->wall.foot = (rush_foot){12, 12};
    const rush_light torch = flame(cave->feet, 150, 1);
    cave->torch = add_light(stage, &torch);
}

/* The hero runs to the right, and jumps the chasm. */
static void step(Cave *cave, double time)
{
    const double x = 96 + 40 * time, from_chasm = (x - 220) / 32;
    cave->feet = (rush_vec2){x, FLOOR_LEVEL - 22 * fmax(1 - from_chasm * from_chasm, 0)};
    stand_at(cave->hero, cave->feet);
    pose_hero(cave->hero, x, 1);
    check(rush_move_light(cave->stage->scene, cave->torch, (rush_vec2){x + 5, cave->feet.y - 20}));
}

/* Layers go in from front to back, each following the camera more closely than the last. */
static void draw_background(Cave *cave, double camera_x)
{
    Stage *stage = cave->stage;
    check(rush_canvas_set_operation(stage->canvas, RUSH_OP_DESTINATION_OVER));
    paint_with(stage, cave->near, (rush_vec2){camera_x * 0.4, -6});
    fill_view(stage);
    paint_with(stage, cave->far, (rush_vec2){camera_x * 0.7, -6});
    fill_view(stage);
    check(rush_canvas_set_colour(stage->canvas, (rush_colour){30, 44, 72, 255}));
    fill_view(stage);
}

/* Light falls only on what was drawn, so a glow in the air is the game's to add. */
static void draw_haze(Stage *stage)
{
    check(rush_canvas_set_operation(stage->canvas, RUSH_OP_LIGHTER));
    for (rush_light_id id = {0}; rush_next_light(stage->scene, &id);) {
        rush_light light;
        check(rush_get_light(stage->scene, id, &light));
        const rush_colour c = light.colour;
        const rush_stop stops[] = {
            {0, {c.r, c.g, c.b, 90}}, {0.4, {c.r, c.g, c.b, 26}}, {1, {c.r, c.g, c.b, 0}}};
        const rush_gradient haze = {{light.position, 0}, {light.position, 60}, stops, COUNT(stops)};
        check(rush_canvas_set_gradient(stage->canvas, &haze));
        check(rush_fill_ellipse(stage->canvas, light.position, (rush_vec2){60, 60}));
    }
}

static void draw(Cave *cave)
{
    Stage *stage = cave->stage;
    const rush_vec2 camera = {cave->feet.x + 24, 90};
    look_at(stage, camera, 2);
    check(rush_canvas_set_operation(stage->canvas, RUSH_OP_COPY)); /* which clears the rest */
    paint_with(stage, cave->rock, (rush_vec2){0, 0});
    check(rush_fill_polygon(stage->canvas, TERRAIN, COUNT(TERRAIN), RUSH_FILL_NONZERO));
    check(rush_canvas_set_operation(stage->canvas, RUSH_OP_SOURCE_OVER));
    draw_sprites(stage);
    check(rush_light_picture(stage->renderer, &stage->frame));
    draw_background(cave, camera.x);
    draw_haze(stage);
}

int main(int argc, char **argv)
{
    static Film film;
    start_film(&film, argc, argv);
    Cave cave;
    build(&cave, &film.stage);
    while (next_tick(&film)) {
        step(&cave, film.time);
        if (!wants_frame(&film)) continue;
        draw(&cave);
        write_frame(&film);
    }
    return 0;
}
