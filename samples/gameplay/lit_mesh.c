/* A ball that the game draws itself rolls past six lamps. Its probe keeps only three of them at a
 * time, yet its colour never jumps. */
#include "formula.h"
#include "gameplay.h"

enum { LAMPS = 6, RINGS = 25, SPOKES = 48, VERTICES = RINGS * SPOKES, RADIUS = 30, PATH = 180 };

typedef struct {
    Stage *stage;
    rush_query *query;
    rush_material material;
    Vertex vertices[VERTICES];
    rush_colour colours[VERTICES];
    rush_probe probe;
    double x;
} Game;

static void build(Game *game, Stage *stage)
{
    static const rush_colour tints[LAMPS] = {{255, 70, 40, 255}, {255, 200, 40, 255},
                                             {60, 255, 80, 255}, {40, 220, 255, 255},
                                             {70, 80, 255, 255}, {255, 70, 230, 255}};
    game->stage = stage;
    check(rush_query_create(stage->scene, NULL, &game->query));
    for (int32_t i = 0; i < LAMPS; i++) {
        rush_light lamp = rush_default_light();
        lamp.position = (rush_vec2){120 + 80 * i, PATH + (i % 2 ? 90 : -90)};
        lamp.radius = 260;
        lamp.core = 0;
        lamp.height = (rush_optional){true, 110};
        lamp.colour = tints[i];
        add_light(stage, &lamp);
    }
    game->material = rush_default_material();
    game->material.diffuse = (rush_colour){230, 230, 230, 255};
    game->material.specular = (rush_colour){160, 160, 160, 255};

    /* The half that shows from above. */
    for (int32_t ring = 0; ring < RINGS; ring++)
        for (int32_t spoke = 0; spoke < SPOKES; spoke++) {
            const double tilt = ring * PI / 2 / (RINGS - 1), turn = spoke * 2 * PI / SPOKES;
            const rush_vec3 n = {(float)(sin(tilt) * cos(turn)), (float)(sin(tilt) * sin(turn)),
                                 (float)cos(tilt)};
            game->vertices[ring * SPOKES + spoke] =
                (Vertex){{RADIUS * n.x, RADIUS * n.y, RADIUS * (1 + n.z)}, n};
        }
}

static void light_ball(Game *game, rush_colour colours[VERTICES])
{
    check(rush_probe_at(game->query, (rush_vec2){game->x, PATH}, RUSH_DEFAULT_PROBE_LIGHTS,
                        &game->probe));
    const rush_vertices mesh = {.positions = &game->vertices->position.x,
                                .normals = &game->vertices->normal.x,
                                .position_stride = sizeof(Vertex),
                                .normal_stride = sizeof(Vertex),
                                .count = VERTICES,
                                .colours = colours};
    check(rush_light_vertices(game->query, &game->probe, &game->material, &mesh, NULL));
}

/* Moves the ball in small steps, and gives the most that any step changes any vertex. */
static double roll_to(Game *game, double x)
{
    double jump = 0;
    while (game->x < x) {
        rush_colour colours[VERTICES];
        game->x += 0.5;
        light_ball(game, colours);
        for (int32_t i = 0; i < VERTICES; game->colours[i] = colours[i], i++)
            for (int c = 0; c < 3; c++)
                jump = fmax(jump, fabs(level_of(colours[i], c) - level_of(game->colours[i], c)));
    }
    return jump;
}

static double error_from_formula(const Game *game)
{
    double error = 0;
    for (int32_t i = 0; i < VERTICES; i++)
        for (int c = 0; c < 3; c++) {
            const Reflection r = reflection_of(&game->probe, &game->material, game->vertices[i], c);
            error = fmax(error,
                         fabs(level_of(game->colours[i], c) - fmin(r.diffuse + r.specular, 255)));
        }
    return error;
}

/* From the rim to the top, each ring as a fan, so that the next one covers its seams. */
static void draw(const Game *game)
{
    Stage *stage = game->stage;
    clear(stage, (rush_colour){110, 110, 110, 255});
    check(rush_light_picture(stage->renderer, &stage->frame));
    for (int32_t i = VERTICES - 1; i >= SPOKES; i--) {
        const rush_vec3 a = game->vertices[i].position,
                        b = game->vertices[i - i % SPOKES + (i + 2) % SPOKES].position;
        const rush_vec2 corners[] = {
            {game->x, PATH}, {game->x + a.x, PATH + a.y}, {game->x + b.x, PATH + b.y}};
        check(rush_canvas_set_colour(stage->canvas, game->colours[i]));
        check(rush_fill_polygon(stage->canvas, &(rush_contour){corners, 3}, 1, RUSH_FILL_NONZERO));
    }
}

int main(int argc, char **argv)
{
    static Film film;
    static Game game;
    start_film(&film, argc, argv);
    build(&game, &film.stage);
    light_ball(&game, game.colours);
    double jump = 0, error = 0;
    while (next_turn(&film, game.query)) {
        jump = fmax(jump, roll_to(&game, 600 * film.time / FILM_SECONDS));
        if (film.tick % 10 == 0) error = fmax(error, error_from_formula(&game));
        if (!wants_frame(&film)) continue;
        draw(&game);
        write_frame(&film);
    }
    printf("Largest step: %g levels. Largest error: %.2f levels.\n", jump, error);
    expect(jump <= 4, "no jump in the colour as the lamps swap places");
    expect(error <= 0.6, "the formula's colours, to the nearest level");
    return 0;
}
