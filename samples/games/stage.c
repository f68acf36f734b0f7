#include "stage.h"

#include <rushlight/io.h>

#include <stdio.h>
#include <stdlib.h>

void check(rush_status status)
{
    if (status.code == RUSH_OK) return;
    fprintf(stderr, "%s\n", status.message);
    exit(EXIT_FAILURE);
}

void open_stage(Stage *stage, rush_buffer frame)
{
    *stage = (Stage){.frame = frame};
    check(rush_scene_create(NULL, &stage->scene));
    check(rush_renderer_create(stage->scene, NULL, &stage->renderer));
    check(rush_canvas_create(&frame, NULL, &stage->canvas));
}

void close_stage(Stage *stage)
{
    for (int32_t i = 0; i < stage->art_count; i++) rush_free(stage->art[i].pixels.pixels);
    rush_canvas_destroy(stage->canvas);
    rush_renderer_destroy(stage->renderer);
    rush_scene_destroy(stage->scene);
}

/* Gives the scene a copy. The pixels go to `kept`, unless that is NULL. */
static rush_image_id load_image(Stage *stage, const char *name, const char *suffix,
                                rush_buffer *kept)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s%s.png", ART_FOLDER, name, suffix);
    rush_buffer read;
    check(rush_read_picture(path, &read));
    const rush_image image = {read.pixels, read.width,  read.height,
                              read.stride, read.format, false};
    rush_image_id id;
    check(rush_add_image(stage->scene, &image, &id));
    if (kept)
        *kept = read;
    else
        rush_free(read.pixels);
    return id;
}

const Art *load_art(Stage *stage, const char *name, unsigned maps)
{
    if (stage->art_count == MAX_ART) check((rush_status){RUSH_ERROR_LIMIT, NULL, "Raise MAX_ART."});
    Art *art = &stage->art[stage->art_count++];
    art->maps.sprite = load_image(stage, name, "", &art->pixels);
    if (maps & WITH_NORMALS) art->maps.normal_map = load_image(stage, name, "-normal", NULL);
    if (maps & WITH_GLOW) art->maps.emissive_map = load_image(stage, name, "-glow", NULL);
    return art;
}

Sprite *add_sprite(Stage *stage, const Art *art, int32_t width, int32_t height)
{
    if (stage->sprite_count == MAX_SPRITES)
        check((rush_status){RUSH_ERROR_LIMIT, NULL, "Raise MAX_SPRITES."});
    Sprite *sprite = &stage->sprites[stage->sprite_count++];
    *sprite = (Sprite){.art = art, .wall = rush_default_wall()};
    sprite->wall.art = art->maps;
    sprite->wall.size = (rush_vec2){width, height};
    sprite->wall.source = (rush_pixel_rect){0, 0, width, height};
    check(rush_add_wall(stage->scene, &sprite->wall, &sprite->id));
    return sprite;
}

void stand_at(Sprite *sprite, rush_vec2 feet)
{
    const rush_vec2 size = sprite->wall.size;
    sprite->wall.position = (rush_vec2){feet.x - size.x / 2, feet.y - size.y};
}

void pose_hero(Sprite *hero, double walked, double heading)
{
    enum { POSES = 4, STEP = 7 };
    hero->wall.source.x = (int32_t)(walked / STEP) % POSES * hero->wall.source.width;
    if (heading != 0) hero->wall.flip_x = heading < 0;
}

rush_light_id add_light(Stage *stage, const rush_light *light)
{
    rush_light_id id;
    check(rush_add_light(stage->scene, light, &id));
    return id;
}

rush_light flame(rush_vec2 position, double radius, uint32_t seed)
{
    rush_light light = rush_default_light();
    light.position = position;
    light.radius = radius;
    light.colour = (rush_colour){255, 168, 100, 255};
    light.falloff = RUSH_FALLOFF_QUADRATIC;
    light.flicker.amount = 0.1;
    light.flicker.seed = seed;
    light.source_radius = 2;
    return light;
}

static void draw_in_world(Stage *stage)
{
    const rush_viewport view = stage->viewport;
    const rush_transform world = {view.scale, 0, 0, view.scale, -view.origin.x, -view.origin.y};
    check(rush_canvas_set_transform(stage->canvas, &world));
}

void look_at(Stage *stage, rush_vec2 centre, double zoom)
{
    const rush_camera camera = {centre, {0.5, 0.5}, zoom, .pixel_snap = true};
    check(rush_set_camera(stage->scene, &camera));
    stage->viewport = rush_get_viewport(stage->scene, stage->frame.width, stage->frame.height);
    draw_in_world(stage);
}

void paint_with(Stage *stage, const Art *art, rush_vec2 origin)
{
    rush_pattern pattern = rush_default_pattern(art->pixels);
    pattern.filter = RUSH_FILTER_NEAREST;
    pattern.destination.x = origin.x;
    pattern.destination.y = origin.y;
    check(rush_canvas_set_pattern(stage->canvas, &pattern));
}

void fill_view(Stage *stage)
{
    const rush_vec2 corner = rush_screen_to_world(stage->viewport, (rush_vec2){0, 0});
    const double scale = stage->viewport.scale;
    check(rush_fill_rect(stage->canvas, (rush_rect){corner.x, corner.y, stage->frame.width / scale,
                                                    stage->frame.height / scale}));
}

static void draw_sprite(Stage *stage, const Sprite *sprite)
{
    const rush_wall *wall = &sprite->wall;
    const rush_pixel_rect to = rush_covered_pixels(stage->viewport, wall->position, wall->size);
    const rush_rect from = {wall->source.x, wall->source.y, wall->source.width,
                            wall->source.height};
    const rush_transform mirror = {-1, 0, 0, 1, 2 * to.x + to.width, 0};
    check(rush_canvas_set_transform(stage->canvas, wall->flip_x ? &mirror : NULL));
    check(rush_draw_image(stage->canvas, &sprite->art->pixels, &from,
                          (rush_rect){to.x, to.y, to.width, to.height}, RUSH_FILTER_NEAREST));
}

static int back_to_front(const void *first, const void *second)
{
    const Sprite *a = *(const Sprite *const *)first, *b = *(const Sprite *const *)second;
    if (a->wall.z_index != b->wall.z_index) return a->wall.z_index < b->wall.z_index ? -1 : 1;
    const double gap = a->wall.position.y + a->wall.size.y - (b->wall.position.y + b->wall.size.y);
    if (gap != 0) return gap < 0 ? -1 : 1;
    return (a > b) - (a < b);
}

void draw_sprites(Stage *stage)
{
    const Sprite *sorted[MAX_SPRITES];
    for (int32_t i = 0; i < stage->sprite_count; i++) sorted[i] = &stage->sprites[i];
    qsort(sorted, stage->sprite_count, sizeof(const Sprite *), back_to_front);
    for (int32_t i = 0; i < stage->sprite_count; i++) {
        check(rush_set_wall(stage->scene, sorted[i]->id, &sorted[i]->wall));
        draw_sprite(stage, sorted[i]);
    }
    draw_in_world(stage);
}
