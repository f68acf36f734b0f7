/* After any edits, a scene can be drawn, and a renderer that has seen them all gives the same bytes
 * as a new one on any instruction set. */
#include "edits.h"

#include <stdlib.h>

enum { MOST_FRAMES = 4 };
enum { VIEWS = RUSH_VIEW_SPECULAR + 1, OUTLINES = VIEWS, WAYS = 2 * VIEWS };

static bool draw(rush_renderer *renderer, int32_t way, const rush_buffer *frame)
{
    if (way < VIEWS) return worked(rush_render(renderer, (rush_view)way, frame));
    return worked(way == OUTLINES ? rush_draw_outlines(renderer, frame)
                                  : rush_light_picture(renderer, frame));
}

static void compare_frames(Input *input, const rush_scene *scene, rush_renderer *veteran,
                           const Sheet *picture)
{
    const rush_renderer_config config = {.isa = take_isa(input), .threads = 1};
    rush_renderer *novice;
    expect(worked(rush_renderer_create(scene, &config, &novice)), "a renderer can be made");

    const int32_t way = take_below(input, picture->buffer.format == RUSH_FORMAT_A8 ? VIEWS : WAYS);
    const Sheet first = copy_sheet(picture), second = copy_sheet(picture);
    expect(draw(veteran, way, &first.buffer) && draw(novice, way, &second.buffer),
           "the scene can be drawn");
    expect(same_sheets(&first, &second), "two renderers give the same bytes");
    free(first.block);
    free(second.block);
    rush_renderer_destroy(novice);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Input input = {data, data + size};
    rush_scene *scene;
    rush_renderer *renderer;
    expect(worked(rush_scene_create(NULL, &scene)), "a scene can be made");
    expect(worked(rush_renderer_create(scene, NULL, &renderer)), "a renderer can be made");

    const Sheet picture = take_sheet(&input);
    for (int steps = 0, frames = 1; edit_until_check(&input, scene, &steps);)
        if (frames++ < MOST_FRAMES) compare_frames(&input, scene, renderer, &picture);
    compare_frames(&input, scene, renderer, &picture);

    free(picture.block);
    rush_renderer_destroy(renderer);
    rush_scene_destroy(scene);
    return 0;
}
