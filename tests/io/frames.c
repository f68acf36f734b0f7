#include "frames.h"

#include <stdlib.h>

static void *draw(const rush_scene *scene, rush_view view, int32_t width, int32_t height)
{
    void *pixels = calloc((size_t)width * (size_t)height, 4);
    const rush_buffer frame = {pixels, width, height, 4 * (ptrdiff_t)width, RUSH_FORMAT_RGBA8};
    rush_renderer *renderer = NULL;
    ASSERT_OK(rush_renderer_create(scene, NULL, &renderer));
    ASSERT_OK(rush_render(renderer, view, &frame));
    rush_renderer_destroy(renderer);
    return pixels;
}

rush_scene_file save_and_reload(const rush_scene *scene, int32_t width, int32_t height)
{
    ASSERT_OK(rush_save_scene(scene, "saved.json", &(rush_save_config){NULL, width, height}));
    rush_scene_file again;
    ASSERT_OK(rush_load_scene("saved.json", NULL, &again));
    ck_assert(again.width == width && again.height == height);
    for (rush_view view = RUSH_VIEW_FINAL; view <= RUSH_VIEW_LIGHTMAP; view++) {
        void *before = draw(scene, view, width, height),
             *after = draw(again.scene, view, width, height);
        ck_assert_msg(memcmp(before, after, 4 * (size_t)width * (size_t)height) == 0,
                      "view %d changed", view);
        free(before);
        free(after);
    }
    return again;
}
