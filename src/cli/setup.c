#include "setup.h"

#include <stdlib.h>

bool open_scene(const Arguments *arguments, rush_scene_file *file)
{
    *file = (rush_scene_file){0};
    const rush_load_config config = {.image_folder = arguments->images};
    if (!succeeded(rush_load_scene(arguments->operands[0], &config, file))) return false;
    if (arguments->given & OPTION_SIZE) {
        file->width = arguments->width;
        file->height = arguments->height;
    }
    return !(arguments->given & OPTION_TIME) ||
           succeeded(rush_set_time(file->scene, arguments->time));
}

int run_with_renderer(const Arguments *arguments, RendererJob *job)
{
    rush_scene_file file;
    rush_renderer *renderer = NULL;
    const bool done =
        open_scene(arguments, &file) &&
        succeeded(rush_renderer_create(file.scene, &arguments->renderer, &renderer)) &&
        job(arguments, &file, renderer);
    rush_renderer_destroy(renderer);
    rush_close_scene_file(&file);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}
