/* The little engine that the sample games share: art, sprites, and a canvas to draw them on. */
#ifndef SAMPLES_STAGE_H
#define SAMPLES_STAGE_H

#include <rushlight/rushlight.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof *(array)))
#define PI 3.14159265358979323846

enum { MAX_ART = 16, MAX_SPRITES = 256 };

/* The game draws `pixels`. The scene has its own copy, for masks, and the maps that go with it. */
typedef struct {
    rush_buffer pixels;
    rush_art maps;
} Art;

/* Something upright. Change `wall` at will: draw_sprites() passes it on to the scene. */
typedef struct {
    const Art *art;
    rush_wall wall;
    rush_wall_id id;
} Sprite;

typedef struct {
    rush_scene *scene;
    rush_renderer *renderer;
    rush_canvas *canvas;
    rush_buffer frame;
    rush_viewport viewport;
    Art art[MAX_ART];
    Sprite sprites[MAX_SPRITES];
    int32_t art_count, sprite_count;
} Stage;

/* Ends the program with the status's message, unless it is a success. */
void check(rush_status status);

void open_stage(Stage *stage, rush_buffer frame);
void close_stage(Stage *stage);

enum { WITH_NORMALS = 1, WITH_GLOW = 2 };

/* Reads NAME.png and, if `maps` asks, NAME-normal.png and NAME-glow.png. */
const Art *load_art(Stage *stage, const char *name, unsigned maps);

/* It starts as the top left part of the art: on a sheet, the first cell. */
Sprite *add_sprite(Stage *stage, const Art *art, int32_t width, int32_t height);
void stand_at(Sprite *sprite, rush_vec2 feet);

/* Shows the hero's sheet after walking some way: a negative `heading` faces left. */
void pose_hero(Sprite *hero, double walked, double heading);

rush_light_id add_light(Stage *stage, const rush_light *light);

/* A flame that flickers, in its own way for each seed. */
rush_light flame(rush_vec2 position, double radius, uint32_t seed);

/* Centres the camera on a point, and has the canvas draw in world units. */
void look_at(Stage *stage, rush_vec2 centre, double zoom);

/* Makes the art, repeated from a point, the canvas's paint. */
void paint_with(Stage *stage, const Art *art, rush_vec2 origin);
void fill_view(Stage *stage);

/* In the order in which the scene sorts its walls, so that art and light agree. */
void draw_sprites(Stage *stage);

#endif
