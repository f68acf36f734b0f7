/* An outside program that needs only the core. It is both C and C++. */
#include <rushlight/rushlight.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 32, MIDDLE = HEIGHT / 2 };

static bool ok(rush_status status)
{
    if (status.code != RUSH_OK) puts(status.message);
    return status.code == RUSH_OK;
}

int main(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][4];
    memset(pixels, 255, sizeof pixels);
    const rush_buffer frame = {pixels, WIDTH, HEIGHT, sizeof *pixels, RUSH_FORMAT_RGBX8};

    rush_light light = rush_default_light();
    light.position.y = MIDDLE;
    rush_caster box = rush_default_caster(RUSH_CASTER_BOX);
    box.position.x = 30;
    box.size.x = 10;
    rush_renderer_config config = rush_default_renderer_config();
    config.threads = 2;

    rush_scene *scene = NULL;
    rush_renderer *renderer = NULL;
    const bool drawn = ok(rush_scene_create(NULL, &scene)) &&
                       ok(rush_add_light(scene, &light, NULL)) &&
                       ok(rush_add_caster(scene, &box, NULL)) &&
                       ok(rush_renderer_create(scene, &config, &renderer)) &&
                       ok(rush_light_picture(renderer, &frame));
    rush_renderer_destroy(renderer);
    rush_scene_destroy(scene);

    const int lit = pixels[MIDDLE][5][0], shadowed = pixels[MIDDLE][50][0];
    printf("Rushlight %s: %d before the box, %d behind it\n", rush_version(), lit, shadowed);
    return drawn && lit > 250 && shadowed == 0 ? 0 : 1;
}
