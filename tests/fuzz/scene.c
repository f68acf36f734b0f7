/* Any text is a scene that can be drawn, or an error that names the file. */
#include "fuzz.h"

#include <rushlight/io.h>
#include <string.h>

static void draw(const rush_scene *scene)
{
    enum { WIDTH = 70, HEIGHT = 40 };
    static uint8_t pixels[HEIGHT][WIDTH][4];
    const rush_buffer frame = {pixels, WIDTH, HEIGHT, sizeof *pixels, RUSH_FORMAT_RGBA8};
    rush_renderer *renderer;
    expect(worked(rush_renderer_create(scene, NULL, &renderer)), "a renderer can be made");
    expect(worked(rush_render(renderer, RUSH_VIEW_FINAL, &frame)), "the scene can be drawn");
    expect(worked(rush_draw_outlines(renderer, &frame)), "its outlines can be drawn");
    rush_renderer_destroy(renderer);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const rush_load_config config = {.image_folder = IMAGE_FOLDER};
    rush_scene_file file = {0};
    const rush_status status =
        rush_parse_scene((const char *)data, size, "fuzz.json", &config, &file);
    if (worked(status))
        draw(file.scene);
    else
        expect(!file.scene && strstr(status.message, "fuzz.json: "), "a failure names the file");
    rush_close_scene_file(&file);
    return 0;
}
