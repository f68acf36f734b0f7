/* Blocks that are solid only in light of their own colour. A magenta beam and a green one trade
 * places halfway through, and the game edits its tile map from the sensors' events. */
#include "gameplay.h"

enum { CELL = 32, COLUMNS = 20, ROW = 200, BEAMS = 2, BLOCKS = 3 * BEAMS };

static const rush_colour RED = {255, 60, 60, 255}, GREEN = {0, 255, 0, 255},
                         BLUE = {60, 60, 255, 255}, MAGENTA = {255, 0, 255, 255};

typedef struct {
    Stage *stage;
    rush_query *query;
    rush_caster_id map;
    rush_light_id beams[BEAMS];
    int32_t changes;
} Game;

static int32_t column_of(int32_t block) { return 3 + block / 3 * 9 + block % 3 * 2; }
static rush_colour colour_of(int32_t block) { return (rush_colour[]){RED, GREEN, BLUE}[block % 3]; }
static double middle_of(int32_t block) { return (column_of(block) + 0.5) * CELL; }

static void build(Game *game, Stage *stage)
{
    *game = (Game){.stage = stage};
    check(rush_query_create(stage->scene, NULL, &game->query));
    rush_options options = rush_default_options();
    options.ambient.colour = (rush_colour){90, 90, 90, 255};
    options.light_highlight = 0.35; /* so that the beams show against the black */
    check(rush_set_options(stage->scene, &options));

    rush_caster map = rush_default_caster(RUSH_CASTER_TILES);
    map.position = (rush_vec2){0, ROW};
    map.size = (rush_vec2){CELL, CELL};
    map.tiles = (rush_tiles_shape){NULL, COLUMNS, 1};
    check(rush_add_caster(stage->scene, &map, &game->map));

    for (int32_t block = 0; block < BLOCKS; block++) {
        rush_sensor sensor = rush_default_sensor();
        sensor.position = (rush_vec2){middle_of(block), ROW + CELL / 2.0};
        sensor.colour = colour_of(block);
        sensor.tag = (uint64_t)column_of(block);
        check(rush_add_sensor(game->query, &sensor, NULL));
    }
    for (int32_t i = 0; i < BEAMS; i++) {
        rush_light beam = rush_default_light();
        beam.position = (rush_vec2){middle_of(3 * i + 1), 10};
        beam.radius = 380;
        beam.core = 0.6;
        beam.cone = (rush_cone){true, PI / 2, 0.8, 1};
        game->beams[i] = add_light(stage, &beam);
    }
}

static void step(Game *game, int32_t magenta_beam)
{
    rush_scene *scene = game->stage->scene;
    for (int32_t i = 0; i < BEAMS; i++) {
        rush_light beam;
        check(rush_get_light(scene, game->beams[i], &beam));
        beam.colour = i == magenta_beam ? MAGENTA : GREEN;
        check(rush_set_light(scene, game->beams[i], &beam));
    }
    rush_sensor_events events;
    check(rush_update_sensors(game->query, &events));
    for (size_t i = 0; i < events.count; i++, game->changes++)
        check(rush_set_tile(scene, game->map, (int32_t)events.items[i].tag, 0,
                            events.items[i].entered));
}

static bool is_solid(const Game *game, int32_t block)
{
    rush_caster map;
    check(rush_get_caster(game->stage->scene, game->map, &map));
    return map.tiles.cells[column_of(block)];
}

static void draw(const Game *game)
{
    const rush_colour black = {0, 0, 0, 255};
    clear(game->stage, black);
    for (int32_t block = 0; block < BLOCKS; block++) {
        const double left = column_of(block) * CELL;
        fill(game->stage, (rush_rect){left, ROW, CELL, CELL}, colour_of(block));
        if (!is_solid(game, block))
            fill(game->stage, (rush_rect){left + 2, ROW + 2, CELL - 4, CELL - 4}, black);
    }
    check(rush_light_picture(game->stage->renderer, &game->stage->frame));
}

static bool shows_beam(const Game *game, int32_t block, int32_t y)
{
    const rush_buffer *frame = &game->stage->frame;
    const rush_colour *row = (const void *)((const char *)frame->pixels + y * frame->stride);
    const rush_colour pixel = row[(int32_t)middle_of(block)];
    return pixel.r > 40 || pixel.g > 40;
}

int main(int argc, char **argv)
{
    static Film film;
    start_film(&film, argc, argv);
    Game game;
    build(&game, &film.stage);
    while (next_turn(&film, game.query)) {
        const int32_t magenta_beam = film.time > FILM_SECONDS / 2.0;
        step(&game, magenta_beam);
        for (int32_t block = 0; block < BLOCKS; block++)
            expect(is_solid(&game, block) == ((block / 3 == magenta_beam) != (block % 3 == 1)),
                   "red and blue to be solid in magenta light alone, and green in green");
        if (!wants_frame(&film)) continue;
        draw(&game);
        for (int32_t block = 0; block < BLOCKS; block++)
            expect(shows_beam(&game, block, ROW - 4) &&
                       shows_beam(&game, block, ROW + CELL + 4) != is_solid(&game, block),
                   "the beams to show on black, and solid blocks to stop them");
        write_frame(&film);
    }
    expect(game.changes == 3 + BLOCKS, "three blocks to form, and then all to change once");
    return 0;
}
