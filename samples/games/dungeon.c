#include "dungeon.h"

#include <math.h>

enum { CELL = 16, COLUMNS = 30, ROWS = 19, DOOR = 2 * CELL, VIEW_HEIGHT = 180 };

/* # is the top of a wall and = its face. The rest is floor, with perhaps a pillar (I), a brazier
 * (*), a crystal (^), the door's left half (D) or the hero (@). */
static const char MAP[ROWS][COLUMNS + 1] = {
    "##############################", //
    "#######==============#=======#", //
    "#######==============#=======#", //
    "#######..............#.......#", //
    "#######..I....^...I..#...*...#", //
    "#######..............=.......#", //
    "#######..............=.I...I.#", //
    "#######......................#", //
    "#############..###########..##", //
    "#============..===========..=#", //
    "#============D.===========..=#", //
    "#............................#", //
    "#............................#", //
    "#..*......I......I......I....#", //
    "#............................#", //
    "#..................@.........#", //
    "#......I............I.....^..#", //
    "#............................#", //
    "##############################",
};

typedef struct {
    const Art *bricks, *pillar, *brazier, *crystal, *door;
} Furniture;

static bool is_solid(char cell) { return cell == '#' || cell == '='; }

static rush_caster_id add_box(Stage *stage, rush_vec2 position, rush_vec2 size)
{
    rush_caster box = rush_default_caster(RUSH_CASTER_BOX);
    box.position = position;
    box.size = size;
    box.height = (rush_optional){true, 40};
    rush_caster_id id;
    check(rush_add_caster(stage->scene, &box, &id));
    return id;
}

static void add_tile_caster(Stage *stage)
{
    uint8_t cells[ROWS][COLUMNS];
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < COLUMNS; column++)
            cells[row][column] = is_solid(MAP[row][column]);
    rush_caster walls = rush_default_caster(RUSH_CASTER_TILES);
    walls.size = (rush_vec2){CELL, CELL};
    walls.tiles = (rush_tiles_shape){cells[0], COLUMNS, ROWS};
    walls.shadows_itself = true;
    walls.height = (rush_optional){true, 32};
    check(rush_add_caster(stage->scene, &walls, NULL));
}

/* A face is two cells high, and both are lit from where the lower one meets the floor. */
static void add_face(Stage *stage, const Art *bricks, rush_vec2 corner)
{
    Sprite *face = add_sprite(stage, bricks, CELL, 2 * CELL);
    face->wall.position = corner;
    face->wall.source.x = (int32_t)corner.x % bricks->pixels.width;
    face->wall.z_index = -1;
}

static void add_floor(Dungeon *dungeon, rush_vec2 corner)
{
    rush_ground slab = rush_default_ground();
    slab.position = corner;
    slab.size = (rush_vec2){CELL, CELL};
    slab.art = dungeon->flagstones->maps;
    check(rush_add_ground(dungeon->stage->scene, &slab, NULL));
}

static Sprite *add_prop(Stage *stage, const Art *art, rush_vec2 feet)
{
    Sprite *prop = add_sprite(stage, art, art->pixels.width, art->pixels.height);
    stand_at(prop, feet);
    return prop;
}

static void add_crystal(Stage *stage, const Art *art, rush_vec2 feet)
{
    rush_light light = flame(feet, 210, 0);
    light.colour = (rush_colour){40, 170, 255, 255};
    light.flicker.rate = 1;
    add_light(stage, &light);
    rush_wall *crystal = &add_prop(stage, art, feet)->wall;
    crystal->receives_light = false;
    crystal->art.emissive = (rush_optional_colour){true, light.colour};
}

static void add_door(Dungeon *dungeon, const Art *art, rush_vec2 doorway)
{
    dungeon->doorway = doorway;
    dungeon->door = add_sprite(dungeon->stage, art, DOOR, DOOR);
    dungeon->door->wall.z_index = -2; /* it slides behind the bricks */
    dungeon->door_caster = add_box(dungeon->stage, doorway, (rush_vec2){DOOR, 3});
}

static void furnish(Dungeon *dungeon, const Furniture *art, int32_t column, int32_t row)
{
    Stage *stage = dungeon->stage;
    const rush_vec2 corner = {column * CELL, row * CELL}, feet = {corner.x + 8, corner.y + 12};
    const char cell = MAP[row][column];
    if (!is_solid(cell)) add_floor(dungeon, corner);
    if (cell == '=' && MAP[row + 1][column] == '=') add_face(stage, art->bricks, corner);
    if (cell == '^') add_crystal(stage, art->crystal, feet);
    if (cell == 'D') add_door(dungeon, art->door, (rush_vec2){corner.x, corner.y + CELL});
    if (cell == '@') dungeon->hero.feet = feet;
    if (cell == 'I') {
        /* With its foot inside its own caster, it takes some light from every side. */
        rush_wall *pillar = &add_prop(stage, art->pillar, feet)->wall;
        pillar->foot = (rush_foot){4, 4};
        pillar->min_facing = 0.4;
        add_box(stage, (rush_vec2){feet.x - 7, feet.y - 9}, (rush_vec2){14, 9});
    }
    if (cell == '*') {
        add_prop(stage, art->brazier, feet)->wall.receives_light = false;
        const rush_light fire = flame(feet, 130, row * COLUMNS + column);
        add_light(stage, &fire);
    }
}

static void add_figure(Stage *stage, Figure *figure, const Art *art)
{
    figure->sprite = add_sprite(stage, art, 16, 24);
    figure->sprite->wall.min_facing = 0.5;
    rush_caster shadow = rush_default_caster(RUSH_CASTER_SPRITE);
    shadow.size = figure->sprite->wall.size;
    shadow.sprite.image = art->maps.sprite;
    shadow.sprite.length = (rush_throw){20, {true, 48}};
    check(rush_add_caster(stage->scene, &shadow, &figure->shadow));
}

/* The shadow takes the sprite's place and pose. */
static void place_figure(Stage *stage, Figure *figure)
{
    stand_at(figure->sprite, figure->feet);
    rush_caster shadow;
    check(rush_get_caster(stage->scene, figure->shadow, &shadow));
    shadow.position = figure->sprite->wall.position;
    shadow.sprite.source = figure->sprite->wall.source;
    shadow.sprite.flip_x = figure->sprite->wall.flip_x;
    check(rush_set_caster(stage->scene, figure->shadow, &shadow));
}

static void add_cast(Dungeon *dungeon)
{
    Stage *stage = dungeon->stage;
    add_figure(stage, &dungeon->hero, load_art(stage, "hero", WITH_GLOW));
    rush_light torch = flame(dungeon->hero.feet, 140, 1);
    torch.ignored = &dungeon->hero.shadow;
    torch.ignored_count = 1;
    dungeon->torch = add_light(stage, &torch);

    add_figure(stage, &dungeon->guard, load_art(stage, "guard", 0));
    rush_light gaze = rush_default_light();
    gaze.view_cone = true;
    gaze.radius = 110;
    gaze.cone = (rush_cone){.enabled = true, .inner_angle = 1.1, .outer_angle = 1.1};
    gaze.colour = (rush_colour){255, 60, 50, 90};
    gaze.hidden_colour = (rush_colour){60, 220, 120, 40};
    dungeon->gaze = add_light(stage, &gaze);
}

void build_dungeon(Dungeon *dungeon, Stage *stage)
{
    rush_options options = rush_default_options();
    options.ambient.colour = (rush_colour){34, 36, 62, 255};
    options.shading.enabled = true;
    options.smooth_masks = false;
    options.wall_offset = -14;
    options.penetration = 8;
    check(rush_set_options(stage->scene, &options));

    *dungeon = (Dungeon){.stage = stage};
    dungeon->flagstones = load_art(stage, "flagstones", WITH_NORMALS);
    dungeon->coping = load_art(stage, "coping", 0);
    Furniture art;
    art.bricks = load_art(stage, "bricks", WITH_NORMALS);
    art.pillar = load_art(stage, "pillar", WITH_NORMALS);
    art.brazier = load_art(stage, "brazier", WITH_GLOW);
    art.crystal = load_art(stage, "crystal", 0);
    art.door = load_art(stage, "door", 0);
    add_tile_caster(stage);
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < COLUMNS; column++) furnish(dungeon, &art, column, row);
    add_cast(dungeon);
    step_dungeon(dungeon, (rush_vec2){0, 0}, 0);
}

/* The hero's box is large enough to keep the torch out of the walls too. */
static bool can_stand(rush_vec2 feet)
{
    for (int corner = 0; corner < 4; corner++) {
        const double x = feet.x + (corner & 1 ? 6 : -6), y = feet.y + (corner & 2 ? 2 : -3);
        const char cell = MAP[(int32_t)(y / CELL)][(int32_t)(x / CELL)];
        if (is_solid(cell) || cell == 'I' || cell == '*' || cell == '^') return false;
    }
    return true;
}

static void walk_hero(Dungeon *dungeon, rush_vec2 stick, double seconds)
{
    Figure *hero = &dungeon->hero;
    const double push = hypot(stick.x, stick.y), pace = 50 * seconds / fmax(push, 1);
    const rush_vec2 goal = {hero->feet.x + stick.x * pace, hero->feet.y + stick.y * pace};
    if (can_stand((rush_vec2){goal.x, hero->feet.y})) hero->feet.x = goal.x;
    if (can_stand((rush_vec2){hero->feet.x, goal.y})) hero->feet.y = goal.y;
    dungeon->walked = push > 0 ? dungeon->walked + push * pace : 0;
    pose_hero(hero->sprite, dungeon->walked, stick.x);
    place_figure(dungeon->stage, hero);

    const rush_vec2 hand = {hero->feet.x + (hero->sprite->wall.flip_x ? -5 : 5), hero->feet.y + 1};
    check(rush_move_light(dungeon->stage->scene, dungeon->torch, hand));
}

static void patrol(Dungeon *dungeon)
{
    rush_scene *scene = dungeon->stage->scene;
    const double phase = rush_get_time(scene) / 3;
    Figure *guard = &dungeon->guard;
    guard->feet = (rush_vec2){320 + 60 * sin(phase), 198};
    guard->sprite->wall.flip_x = cos(phase) < 0;
    place_figure(dungeon->stage, guard);

    rush_light gaze;
    check(rush_get_light(scene, dungeon->gaze, &gaze));
    gaze.position = guard->feet;
    gaze.cone.direction = (cos(phase) < 0 ? PI : 0) + 0.3 * sin(4 * phase);
    check(rush_set_light(scene, dungeon->gaze, &gaze));
}

/* It opens faster than the hero can reach it. */
static void slide_door(Dungeon *dungeon, double seconds)
{
    const rush_vec2 way = dungeon->doorway, feet = dungeon->hero.feet;
    const bool is_near = hypot(feet.x - (way.x + CELL), feet.y - way.y) < 52;
    dungeon->door_slid = fmin(fmax(dungeon->door_slid + (is_near ? 40 : -40) * seconds, 0), DOOR);
    const double left = way.x - dungeon->door_slid;
    dungeon->door->wall.position = (rush_vec2){left, way.y - DOOR};
    check(rush_move_caster(dungeon->stage->scene, dungeon->door_caster,
                           (rush_vec2){left, way.y - 3}));
}

void step_dungeon(Dungeon *dungeon, rush_vec2 stick, double seconds)
{
    walk_hero(dungeon, stick, seconds);
    patrol(dungeon);
    slide_door(dungeon, seconds);
}

static double keep_in_map(double centre, double view, double map)
{
    return fmin(fmax(centre, view / 2), map - view / 2);
}

void draw_dungeon(Dungeon *dungeon)
{
    Stage *stage = dungeon->stage;
    const double zoom = (double)stage->frame.height / VIEW_HEIGHT;
    const rush_vec2 feet = dungeon->hero.feet;
    look_at(stage,
            (rush_vec2){keep_in_map(feet.x, stage->frame.width / zoom, COLUMNS * CELL),
                        keep_in_map(feet.y - 24, VIEW_HEIGHT, ROWS * CELL)},
            zoom);

    paint_with(stage, dungeon->flagstones, (rush_vec2){0, 0});
    fill_view(stage);
    paint_with(stage, dungeon->coping, (rush_vec2){0, 0});
    for (int32_t row = 0; row < ROWS; row++)
        for (int32_t column = 0; column < COLUMNS; column++)
            if (MAP[row][column] == '#')
                check(rush_fill_rect(stage->canvas,
                                     (rush_rect){column * CELL, row * CELL, CELL, CELL}));
    draw_sprites(stage);
}
