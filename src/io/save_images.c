#include "base/buffer.h"
#include "base/maths.h"
#include "io/png_write.h"
#include "io/saver.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t fingerprint(const rush_buffer *rgba)
{
    uint64_t hash = scramble((uint64_t)rgba->width << 32 | (uint64_t)rgba->height);
    for (int32_t y = 0; y < rgba->height; y++)
        for (int32_t x = 0; x < rgba->width; x++) {
            uint32_t pixel;
            memcpy(&pixel, pixel_at(rgba, x, y), sizeof pixel);
            hash = scramble(hash + pixel + 1);
        }
    return hash;
}

/* Straight alpha cannot hold a channel above the alpha, as an additive sprite has. */
static bool outshines_alpha(const rush_buffer *rgba)
{
    for (int32_t y = 0; y < rgba->height; y++)
        for (int32_t x = 0; x < rgba->width; x++) {
            const uint8_t *pixel = pixel_at(rgba, x, y);
            if (pixel[0] > pixel[3] || pixel[1] > pixel[3] || pixel[2] > pixel[3]) return true;
        }
    return false;
}

/* Naming it after its content means that saving never changes an image that another file uses. */
static rush_status write_image(const Saver *saver, rush_image_id id, char *name, size_t room)
{
    rush_image image;
    TRY(rush_get_image(saver->scene, id, &image));
    const rush_buffer rgba = {(void *)image.pixels, image.width, image.height, image.stride,
                              image.format};
    const bool as_it_is = outshines_alpha(&rgba);
    snprintf(name, room, "image-%016" PRIx64 "%s", fingerprint(&rgba),
             as_it_is ? PREMULTIPLIED_SUFFIX : "");
    Path path;
    if (!rush_format_path(&path, "%s/%s.png", saver->image_folder.text, name))
        return IO_FAIL(RUSH_ERROR_ARGUMENT, saver->image_folder.text, "the path is too long");
    return rush_write_png_as(&rgba, as_it_is ? ALPHA_PREMULTIPLIED : ALPHA_STRAIGHT, path.text);
}

json_t *rush_save_image(Saver *saver, rush_image_id id)
{
    char index[16], name[48] = "";
    snprintf(index, sizeof index, "%" PRIu32, id.index);
    if (!json_object_get(saver->image_names, index) && saver->status.code == RUSH_OK) {
        note_failure(saver, write_image(saver, id, name, sizeof name));
        check_json(saver, json_object_set_new(saver->image_names, index, json_string(name)));
    }
    return json_incref(json_object_get(saver->image_names, index));
}
