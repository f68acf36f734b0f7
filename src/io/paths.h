/* Where files are. */
#ifndef RUSH_IO_PATHS_H
#define RUSH_IO_PATHS_H

#include <rushlight/base.h>

typedef struct {
    char text[4096];
} Path;

/* An image with this in its name holds premultiplied pixels. */
#define PREMULTIPLIED_SUFFIX ".premultiplied"

/* False if the result is too long. */
__attribute__((format(printf, 2, 3))) bool rush_format_path(Path *path, const char *format, ...);

/* `name` in the folder that holds `file`. False if that is too long. */
bool rush_path_beside(Path *path, const char *file, const char *name);

/* In either case. `extension` includes its dot. */
bool rush_has_extension(const char *path, const char *extension);

/* Whether the extension is that of a JPEG, a BMP or a TGA. */
bool rush_names_other_format(const char *path);

/* `chosen` if there is one, else images/ beside the scene file, else the scene file's folder. */
rush_status rush_image_folder(const char *scene_path, const char *chosen, Path *folder);

/* The file that an image's name stands for. Fails unless it is a plain file within the folder. */
rush_status rush_image_path(const Path *folder, const char *name, Path *path);

#endif
