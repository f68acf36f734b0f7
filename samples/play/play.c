/* The dungeon, playable, on an SDL2 software surface. */
#include "dungeon.h"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 540 };

static const char HELP[] = "Usage: play [--frames N]\n"
                           "  arrows, WASD  walk\n"
                           "  mouse         move the wisp\n"
                           "  V             the next view\n"
                           "  T             three hours later\n"
                           "  G             stealth mode: show what the guard sees\n"
                           "  O             outlines of lights and casters\n"
                           "  P             stop the clock, for the flames and the guard\n"
                           "  Escape        quit\n"
                           "The title has the time that a frame takes.\n";

/* The first is the game's own picture, lit. */
static const struct {
    const char *name;
    rush_view view;
} VIEWS[] = {{"lit", RUSH_VIEW_FINAL},
             {"lightmap", RUSH_VIEW_LIGHTMAP},
             {"ground light", RUSH_VIEW_GROUND_LIGHT},
             {"wall light", RUSH_VIEW_WALL_LIGHT_1},
             {"normals", RUSH_VIEW_NORMALS}};

typedef struct {
    SDL_Window *window;
    SDL_Surface *surface;
    Stage stage;
    Dungeon dungeon;
    rush_light_id wisp;
    rush_vec2 mouse;
    int32_t view;
    bool outlines, paused, done;
    double drawing_ms, lighting_ms; /* running means */
} Game;

static void check_sdl(bool succeeded)
{
    if (succeeded) return;
    fprintf(stderr, "SDL: %s\n", SDL_GetError());
    exit(EXIT_FAILURE);
}

static double now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

/* The dungeon is a ruin, open to the sky. Its days are dim, to leave the sunlight some room. */
static void add_sky(rush_scene *scene)
{
    rush_sun sun = {.enabled = true,
                    .max_intensity = 1.15,
                    .keys = {{.time = 4, .colour = {34, 36, 62, 255}},
                             {.time = 7, .colour = {124, 100, 116, 255}},
                             {.time = 12, .colour = {140, 150, 176, 255}},
                             {.time = 17, .colour = {136, 100, 100, 255}},
                             {.time = 20, .colour = {34, 36, 62, 255}}},
                    .key_count = 5};
    rush_directional_light sunlight = rush_default_directional_light();
    sunlight.colour = (rush_colour){255, 232, 180, 255};
    sunlight.elevation = 1.1;
    check(rush_add_directional_light(scene, &sunlight, &sun.light));
    check(rush_set_sun(scene, &sun));
}

static void start(Game *game)
{
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    check_sdl(SDL_Init(SDL_INIT_VIDEO) == 0);
    game->window = SDL_CreateWindow("Rushlight", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    WIDTH, HEIGHT, 0);
    check_sdl(game->window);
    game->surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_BGRA32);
    check_sdl(game->surface);
    SDL_SetSurfaceBlendMode(game->surface, SDL_BLENDMODE_NONE);
    open_stage(&game->stage, (rush_buffer){game->surface->pixels, WIDTH, HEIGHT,
                                           game->surface->pitch, RUSH_FORMAT_BGRX8});
    build_dungeon(&game->dungeon, &game->stage);
    add_sky(game->stage.scene);

    game->mouse = (rush_vec2){WIDTH * 0.25, HEIGHT * 0.75};
    rush_light wisp = flame(game->mouse, 100, 2);
    wisp.colour = (rush_colour){150, 255, 170, 255};
    game->wisp = add_light(&game->stage, &wisp);
}

static void press(Game *game, SDL_Keycode key)
{
    rush_scene *scene = game->stage.scene;
    rush_options options = rush_get_options(scene);
    rush_sun sun = rush_get_sun(scene);
    switch (key) {
    case SDLK_v: game->view = (game->view + 1) % COUNT(VIEWS); break;
    case SDLK_o: game->outlines = !game->outlines; break;
    case SDLK_p: game->paused = !game->paused; break;
    case SDLK_ESCAPE: game->done = true; break;
    case SDLK_t:
        sun.time_of_day = fmod(sun.time_of_day + 3, 24);
        check(rush_set_sun(scene, &sun));
        break;
    case SDLK_g:
        options.show_view_cones = !options.show_view_cones;
        check(rush_set_options(scene, &options));
        break;
    default: break;
    }
}

static void step(Game *game, double seconds)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) game->done = true;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) press(game, event.key.keysym.sym);
        if (event.type == SDL_MOUSEMOTION)
            game->mouse = (rush_vec2){event.motion.x, event.motion.y};
    }
    rush_scene *scene = game->stage.scene;
    if (!game->paused) check(rush_set_time(scene, rush_get_time(scene) + seconds));
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const rush_vec2 stick = {(held[SDL_SCANCODE_RIGHT] | held[SDL_SCANCODE_D]) -
                                 (held[SDL_SCANCODE_LEFT] | held[SDL_SCANCODE_A]),
                             (held[SDL_SCANCODE_DOWN] | held[SDL_SCANCODE_S]) -
                                 (held[SDL_SCANCODE_UP] | held[SDL_SCANCODE_W])};
    step_dungeon(&game->dungeon, stick, seconds);
}

static void draw(Game *game)
{
    Stage *stage = &game->stage;
    const double begun = now();
    draw_dungeon(&game->dungeon);
    const double drawn = now();
    check(rush_move_light(stage->scene, game->wisp,
                          rush_screen_to_world(stage->viewport, game->mouse)));
    check(game->view == 0 ? rush_light_picture(stage->renderer, &stage->frame)
                          : rush_render(stage->renderer, VIEWS[game->view].view, &stage->frame));
    game->drawing_ms += ((drawn - begun) * 1000 - game->drawing_ms) / 8;
    game->lighting_ms += ((now() - drawn) * 1000 - game->lighting_ms) / 8;
    if (game->outlines) check(rush_draw_outlines(stage->renderer, &stage->frame));

    SDL_Surface *screen = SDL_GetWindowSurface(game->window);
    check_sdl(screen && SDL_BlitSurface(game->surface, NULL, screen, NULL) == 0);
    check_sdl(SDL_UpdateWindowSurface(game->window) == 0);
}

static void show_title(const Game *game)
{
    char title[128];
    snprintf(title, sizeof title, "Rushlight: %s, %02.0f:00, drawing %.2f ms, lighting %.2f ms",
             VIEWS[game->view].name, rush_get_sun(game->stage.scene).time_of_day, game->drawing_ms,
             game->lighting_ms);
    SDL_SetWindowTitle(game->window, title);
}

int main(int argc, char **argv)
{
    char *rest = "";
    const long frames =
        argc == 3 && strcmp(argv[1], "--frames") == 0 ? strtol(argv[2], &rest, 10) : 0;
    fputs(HELP, stdout);
    if (argc > 1 && (frames < 1 || *rest)) return strcmp(argv[1], "--help") == 0 ? 0 : 2;

    static Game game;
    start(&game);
    double last = now();
    for (long frame = 0; !game.done && (frames == 0 || frame < frames); frame++) {
        const double begun = now();
        step(&game, fmin(begun - last, 0.05));
        last = begun;
        draw(&game);
        if (frame % 15 == 0) show_title(&game);
        SDL_Delay((Uint32)(1000 * fmax(begun + 1.0 / 60 - now(), 0)));
    }
    close_stage(&game.stage);
    SDL_FreeSurface(game.surface);
    SDL_DestroyWindow(game.window);
    SDL_Quit();
    return 0;
}
