#include "io/image_read.h"
#include "io/loader.h"

#include <rushlight/io.h>
#include <string.h>

static rush_status add_image(Loader *loader, const json_t *name, rush_image_id *id)
{
    Path path;
    rush_image image;
    TRY(rush_image_path(&loader->image_folder, json_string_value(name), &path));
    TRY(rush_read_scene_image(path.text, loader->texels, &image));
    image.straight_alpha = !strstr(json_string_value(name), PREMULTIPLIED_SUFFIX);
    const rush_status status = rush_add_image(loader->scene, &image, id);
    rush_free(image.pixels);
    TRY(status);
    loader->texels += (int64_t)image.width * image.height;
    return rush_names_add(loader->names, FAMILY_IMAGE, name, (AnyId){.image = *id})
               ? success()
               : no_memory(NULL);
}

rush_status rush_load_image(Loader *loader, const Place *name, rush_image_id *id)
{
    AnyId known;
    if (rush_names_find(loader->names, FAMILY_IMAGE, json_string_value(name->value), &known) ==
        NAME_FOUND) {
        *id = known.image;
        return success();
    }
    const rush_status status = add_image(loader, name->value, id);
    if (status.code == RUSH_OK) return status;
    return FAIL_AT(loader, name, status.code, "is %s: %s", rush_excerpt(name->value).text,
                   status.message);
}
