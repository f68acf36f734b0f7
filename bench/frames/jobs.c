#include "jobs.h"

#include "edits.h"

#include <stb_image_write.h>
#include <string.h>

static void light(Trial *trial, int32_t frame)
{
    require(apply_motion(&trial->motion, frame));
    require(rush_light_picture(trial->renderer, &trial->picture));
}

static void draw_lightmap(Trial *trial, int32_t frame)
{
    require(apply_motion(&trial->motion, frame));
    require(rush_render(trial->renderer, RUSH_VIEW_LIGHTMAP, &trial->picture));
}

static void animate_and_light(Trial *trial, int32_t frame)
{
    animate_figures(trial->file.scene, rush_find_image(&trial->file, "figure"), frame);
    light(trial, frame);
}

static void churn_and_light(Trial *trial, int32_t frame)
{
    replace_oldest(trial->file.scene, trial->plan.churn);
    light(trial, frame);
}

static void edit(Trial *trial, int32_t frame)
{
    move_everything(trial->file.scene, frame % 2 ? -40 : 40);
}

/* The least that lighting in place could do: read and write each byte once. */
static void pass_over(Trial *trial, int32_t frame)
{
    uint8_t *bytes = trial->picture.pixels;
    const size_t size = (size_t)trial->picture.stride * (size_t)trial->picture.height;
    for (size_t i = 0; i < size; i++) bytes[i] ^= (uint8_t)(frame | 1);
}

static void encode_png(Trial *trial, int32_t frame)
{
    (void)frame;
    void *bytes;
    require(rush_encode_png(&trial->picture, &bytes, &trial->png_bytes));
    rush_free(bytes);
}

static void count_bytes(void *total, void *bytes, int size)
{
    (void)bytes;
    *(size_t *)total += (size_t)size;
}

static void encode_stock_png(Trial *trial, int32_t frame)
{
    (void)frame;
    const rush_buffer *picture = &trial->picture;
    trial->png_bytes = 0;
    if (!stbi_write_png_to_func(count_bytes, &trial->png_bytes, picture->width, picture->height,
                                rush_format_size(picture->format), picture->pixels,
                                (int)picture->stride))
        require((rush_status){RUSH_ERROR_MEMORY, NULL, "stb_image_write failed"});
}

Job *job_named(const char *name)
{
    static const struct {
        const char *name;
        Job *job;
    } jobs[] = {{"light", light},
                {"lightmap", draw_lightmap},
                {"animate", animate_and_light},
                {"churn", churn_and_light},
                {"edit", edit},
                {"pass", pass_over},
                {"png", encode_png},
                {"stock-png", encode_stock_png}};
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++)
        if (strcmp(jobs[i].name, name) == 0) return jobs[i].job;
    return NULL;
}

rush_view view_before(Job *job)
{
    return job == encode_png || job == encode_stock_png ? RUSH_VIEW_FINAL : RUSH_VIEW_UNLIT;
}
