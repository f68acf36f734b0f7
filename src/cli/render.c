#include "series.h"
#include "setup.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Arguments *arguments;
    rush_scene *scene;
    rush_renderer *renderer;
    rush_buffer picture; /* without pixels unless --picture is given */
    rush_buffer frame;
} Render;

static bool draw(const Render *render)
{
    const rush_view view = render->arguments->view;
    const rush_buffer *frame = &render->frame;
    if (render->picture.pixels && (view == RUSH_VIEW_FINAL || view == RUSH_VIEW_UNLIT)) {
        memcpy(frame->pixels, render->picture.pixels,
               (size_t)frame->stride * (size_t)frame->height);
        if (view == RUSH_VIEW_FINAL && !succeeded(rush_light_picture(render->renderer, frame)))
            return false;
    } else if (!succeeded(rush_render(render->renderer, view, frame))) {
        return false;
    }
    return !render->arguments->outlines || succeeded(rush_draw_outlines(render->renderer, frame));
}

static bool write_series(const Render *render, const char *pattern)
{
    const double from = rush_get_time(render->scene), fps = render->arguments->fps;
    int32_t count = 0;
    if (!count_frames(from, render->arguments->until, fps, &count)) return false;
    for (int32_t i = 0; i < count; i++) {
        char path[4096];
        if (!name_frame(pattern, i, path, sizeof path) ||
            !succeeded(rush_set_time(render->scene, from + i / fps)) || !draw(render) ||
            !write_picture(&render->frame, path))
            return false;
        show_progress(i + 1, count);
    }
    return true;
}

static bool write_frames(const Render *render)
{
    const Arguments *arguments = render->arguments;
    const char *path = arguments->output ? arguments->output : "out.png";
    if (arguments->given & OPTION_UNTIL) return write_series(render, path);
    if (!draw(render) || !write_picture(&render->frame, path)) return false;
    if (!arguments->output) fprintf(stderr, "Wrote %s\n", path);
    return true;
}

static bool make_frame(Render *render, int32_t width, int32_t height)
{
    const Arguments *arguments = render->arguments;
    if (!arguments->picture)
        return allocate_picture(width, height, RUSH_FORMAT_RGBA8, &render->frame);
    const rush_buffer *picture = &render->picture;
    if (!succeeded(rush_read_picture(arguments->picture, &render->picture))) return false;
    if ((arguments->given & OPTION_SIZE) && (width != picture->width || height != picture->height))
        return complain("--size is %dx%d, but %s is %dx%d", (int)width, (int)height,
                        arguments->picture, (int)picture->width, (int)picture->height);
    return allocate_picture(picture->width, picture->height, RUSH_FORMAT_RGBA8, &render->frame);
}

static bool render_scene(const Arguments *arguments, const rush_scene_file *file,
                         rush_renderer *renderer)
{
    Render render = {.arguments = arguments, .scene = file->scene, .renderer = renderer};
    const bool done = make_frame(&render, file->width, file->height) && write_frames(&render);
    free(render.frame.pixels);
    rush_free(render.picture.pixels);
    return done;
}

static int run(const Arguments *arguments)
{
    if ((arguments->given & (OPTION_FPS | OPTION_UNTIL)) != OPTION_FPS)
        return run_with_renderer(arguments, render_scene);
    complain("--fps needs --until");
    return EXIT_BAD_INPUT;
}

const Command render_command = {
    .name = "render",
    .operands = "SCENE",
    .summary = "Write a frame as a PNG, by default out.png.",
    .least_operands = 1,
    .most_operands = 1,
    .options = OPTION_OUTPUT | OPTION_IMAGES | OPTION_SIZE | OPTION_VIEW | OPTION_PICTURE |
               OPTION_TIME | OPTION_UNTIL | OPTION_FPS | OPTION_THREADS | OPTION_ISA,
    .run = run,
};
