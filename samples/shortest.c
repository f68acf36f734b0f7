/* Lights a framebuffer of your own with one lamp and one box. It needs only the core library. */
#include <rushlight/rushlight.h>
#include <string.h>

int main(void)
{
    static uint32_t pixels[200][320];
    memset(pixels, 255, sizeof pixels); /* your game's picture */
    rush_buffer frame = {pixels, 320, 200, sizeof pixels[0], RUSH_FORMAT_BGRX8};

    rush_scene *scene = NULL;
    rush_renderer *renderer = NULL;
    rush_scene_create(NULL, &scene);
    rush_renderer_create(scene, NULL, &renderer);

    rush_light lamp = rush_default_light();
    lamp.position = (rush_vec2){120, 100};
    rush_add_light(scene, &lamp, NULL);
    rush_caster box = rush_default_caster(RUSH_CASTER_BOX);
    box.position = (rush_vec2){150, 110};
    rush_add_caster(scene, &box, NULL);

    rush_status status = rush_light_picture(renderer, &frame); /* once a frame */
    rush_renderer_destroy(renderer);
    rush_scene_destroy(scene);
    return status.code != RUSH_OK;
}
