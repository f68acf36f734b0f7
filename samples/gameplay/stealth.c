/* A thief creeps from lamp to lamp past a guard, who notices only what is both lit and in view. The
 * flames flicker and the thief hesitates, yet the sensor gives one event at each crossing. */
#include "gameplay.h"

enum { LAMPS = 3, PATH = 230 };
enum { STEADY, TWITCHY, SENSORS }; /* the second has no hysteresis, for comparison */

static const rush_rect PILLAR = {285, 140, 24, 24};
static const rush_vec2 GUARD = {320, 50};

typedef struct {
    Stage *stage;
    rush_query *query;
    rush_light_id view;
    rush_sensor_id sensors[SENSORS];
    rush_vec2 thief;
    int32_t events[SENSORS];
    bool lit, noticed;
} Game;

static void add_guard(Game *game)
{
    rush_light view = rush_default_light();
    view.view_cone = true;
    view.position = GUARD;
    view.radius = 260;
    view.cone = (rush_cone){true, PI / 2, 1, 1};
    view.colour = (rush_colour){255, 60, 60, 60};
    view.hidden_colour = (rush_colour){60, 120, 255, 40};
    game->view = add_light(game->stage, &view);

    rush_caster pillar = rush_default_caster(RUSH_CASTER_BOX);
    pillar.position = (rush_vec2){PILLAR.x, PILLAR.y};
    pillar.size = (rush_vec2){PILLAR.width, PILLAR.height};
    check(rush_add_caster(game->stage->scene, &pillar, NULL));
}

static void build(Game *game, Stage *stage)
{
    *game = (Game){.stage = stage};
    check(rush_query_create(stage->scene, NULL, &game->query));
    rush_options options = rush_default_options();
    options.ambient.colour = (rush_colour){40, 44, 70, 255};
    options.show_view_cones = true;
    check(rush_set_options(stage->scene, &options));
    add_guard(game);
    for (uint32_t i = 0; i < LAMPS; i++) {
        rush_light lamp = rush_default_light();
        lamp.position = (rush_vec2){120 + 200 * i, PATH + 10};
        lamp.colour = (rush_colour){255, 210, 140, 255};
        lamp.flicker = (rush_flicker){.amount = 0.08, .rate = 20, .seed = i};
        add_light(stage, &lamp);
    }
    for (int32_t i = 0; i < SENSORS; i++) {
        rush_sensor sensor = rush_default_sensor();
        sensor.threshold = 0.5;
        sensor.hysteresis = i == STEADY ? 0.4 : 0;
        sensor.leeway = 6; /* a shoulder in the light is enough */
        sensor.without_ambient = true;
        sensor.tag = (uint64_t)i;
        check(rush_add_sensor(game->query, &sensor, &game->sensors[i]));
    }
}

static void step(Game *game, double time)
{
    game->thief = (rush_vec2){10 + 620 * time / FILM_SECONDS + 6 * sin(50 * time), PATH};
    for (int32_t i = 0; i < SENSORS; i++)
        check(rush_move_sensor(game->query, game->sensors[i], game->thief));
    rush_sensor_events events;
    check(rush_update_sensors(game->query, &events));
    for (const rush_sensor_event *event = events.items; event < events.items + events.count;
         event++) {
        game->events[event->tag]++;
        if (event->tag == STEADY)
            printf("%.2f s: %s the light\n", time, event->entered ? "enters" : "leaves");
    }
    bool in_view;
    check(rush_sensor_is_lit(game->query, game->sensors[STEADY], &game->lit));
    check(rush_view_cone_sees(game->query, game->view, game->thief, &in_view));
    game->noticed = game->lit && in_view;
}

static void draw_figure(Stage *stage, rush_vec2 at, rush_colour colour)
{
    check(rush_canvas_set_colour(stage->canvas, colour));
    check(rush_fill_ellipse(stage->canvas, at, (rush_vec2){7, 7}));
}

static void draw(const Game *game)
{
    Stage *stage = game->stage;
    clear(stage, (rush_colour){200, 200, 200, 255});
    fill(stage, PILLAR, (rush_colour){60, 60, 60, 255});
    check(rush_light_picture(stage->renderer, &stage->frame));
    draw_figure(stage, GUARD, (rush_colour){255, game->noticed ? 0 : 255, 0, 255});
    draw_figure(stage, game->thief,
                game->lit ? (rush_colour){255, 255, 255, 255} : (rush_colour){0, 0, 0, 255});
}

int main(int argc, char **argv)
{
    static Film film;
    start_film(&film, argc, argv);
    Game game;
    build(&game, &film.stage);
    bool noticed = false, lit_behind_pillar = false;
    while (next_turn(&film, game.query)) {
        step(&game, film.time);
        const double past_guard = game.thief.x - GUARD.x;
        const bool behind_pillar = past_guard > -65 && past_guard < -20;
        expect(!game.noticed || (fabs(past_guard) < 90 && !behind_pillar),
               "the thief to be noticed only in the middle pool, and not behind the pillar");
        noticed |= game.noticed;
        lit_behind_pillar |= game.lit && behind_pillar;
        if (!wants_frame(&film)) continue;
        draw(&game);
        write_frame(&film);
    }
    printf("%d events; without hysteresis, %d\n", (int)game.events[STEADY],
           (int)game.events[TWITCHY]);
    expect(noticed && lit_behind_pillar, "the pillar to hide the thief only for a while");
    expect(game.events[STEADY] == 2 * LAMPS, "one event at each crossing");
    expect(game.events[TWITCHY] > 2 * LAMPS, "chatter without hysteresis");
    return 0;
}
