#include "base/buffer.h"
#include "base/maths.h"
#include "io/saver.h"

#include <inttypes.h>
#include <rushlight/io.h>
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

/* Naming it after its content means that saving never changes an image that another file uses. */
static rush_status write_image(const Saver *saver, rush_image_id id, char *name, size_t room)
{
    rush_image image;
    TRY(rush_get_image(saver->scene, id, &image));
    const rush_buffer rgba = {(void *)image.pixels, image.width, image.height, image.stride,
                              image.format};
    snprintf(name, room, "image-%016" PRIx64, fingerprint(&rgba));
    Path path;
    if (!rush_format_path(&path, "%s/%s.png", saver->image_folder.text, name))
        return IO_FAIL(RUSH_ERROR_ARGUMENT, saver->image_folder.text, "the path is too long");
    return rush_write_png(&rgba, path.text);
}

json_t *rush_save_image(Saver *saver, rush_image_id id)
{
    char index[16], name[32] = "";
    snprintf(index, sizeof index, "%" PRIu32, id.index);
    if (!json_object_get(saver->image_names, index) && saver->status.code == RUSH_OK) {
        note_failure(saver, write_image(saver, id, name, sizeof name));
        check_json(saver, json_object_set_new(saver->image_names, index, json_string(name)));
    }
    return json_incref(json_object_get(saver->image_names, index));
}
