/* Any text is a scene, or an error that names the file. */
#include "fuzz.h"

#include <rushlight/io.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const rush_load_config config = {.image_folder = FIXTURES "/images"};
    rush_scene_file file = {0};
    const rush_status status =
        rush_parse_scene((const char *)data, size, "fuzz.json", &config, &file);
    if (status.code == RUSH_OK ? !file.scene : file.scene || !strstr(status.message, "fuzz.json: "))
        abort();
    rush_close_scene_file(&file);
    return 0;
}
