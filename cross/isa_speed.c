/* Times one scene on each instruction set in turn, for platforms that cannot build the command:
 * 1280x720, with 32 moving lights among 150 boxes. Prints each set's best frame. */
#include "support/random.h"

#include <rushlight/rushlight.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, LIGHTS = 32, BOXES = 150, FRAMES = 60 };

static void require(rush_status status)
{
    if (status.code == RUSH_OK) return;
    fprintf(stderr, "isa-speed: %s\n", status.message);
    exit(EXIT_FAILURE);
}

static rush_vec2 random_place(Random *random)
{
    const double x = random_between(random, 0, WIDTH);
    return (rush_vec2){x, random_between(random, 0, HEIGHT)};
}

static void furnish(rush_scene *scene, Random *random, rush_light_id lights[LIGHTS])
{
    rush_light light = rush_default_light();
    light.radius = 200;
    light.colour = (rush_colour){255, 200, 140, 255};
    for (int i = 0; i < LIGHTS; i++) require(rush_add_light(scene, &light, &lights[i]));

    rush_caster box = rush_default_caster(RUSH_CASTER_BOX);
    box.size = (rush_vec2){24, 24};
    for (int i = 0; i < BOXES; i++) {
        box.position = random_place(random);
        require(rush_add_caster(scene, &box, NULL));
    }
}

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double time_frame(rush_renderer *renderer)
{
    static uint32_t pixels[HEIGHT][WIDTH];
    memset(pixels, 200, sizeof pixels);
    const rush_buffer frame = {pixels, WIDTH, HEIGHT, sizeof *pixels, RUSH_FORMAT_BGRX8};
    const double start = milliseconds();
    require(rush_light_picture(renderer, &frame));
    return milliseconds() - start;
}

int main(void)
{
    Random random = {1};
    rush_scene *scene;
    rush_light_id lights[LIGHTS];
    require(rush_scene_create(NULL, &scene));
    furnish(scene, &random, lights);
    rush_vec2 starts[LIGHTS];
    for (int i = 0; i < LIGHTS; i++) starts[i] = random_place(&random);

    rush_renderer *renderers[RUSH_ISA_COUNT] = {NULL};
    for (rush_isa isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++)
        if (rush_isa_available(isa))
            require(rush_renderer_create(scene, &(rush_renderer_config){.isa = isa, .threads = 1},
                                         &renderers[isa]));

    double best[RUSH_ISA_COUNT] = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < LIGHTS; i++)
            require(
                rush_move_light(scene, lights[i], (rush_vec2){starts[i].x + frame, starts[i].y}));
        for (rush_isa isa = 0; isa < RUSH_ISA_COUNT; isa++) {
            const double taken = renderers[isa] ? time_frame(renderers[isa]) : 0;
            if (frame == 0 || taken < best[isa]) best[isa] = taken;
        }
    }

    for (rush_isa isa = 0; isa < RUSH_ISA_COUNT; isa++) {
        if (renderers[isa]) printf("%-8s %7.2f ms\n", rush_isa_name(isa), best[isa]);
        rush_renderer_destroy(renderers[isa]);
    }
    rush_scene_destroy(scene);
    return EXIT_SUCCESS;
}
