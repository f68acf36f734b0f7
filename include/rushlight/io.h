/* librushlight-io: scene files, CSS colours, image files and image comparison.
 *
 * The calls keep no state, so any number of threads may make them. A file is written whole or not
 * at all: after a failure the old one is intact. */
#ifndef RUSHLIGHT_IO_H
#define RUSHLIGHT_IO_H

#include "buffer.h"
#include "image.h"
#include "scene.h"

#define RUSH_SCENE_FILE_VERSION 1    /* the one that is written, and the latest that is read */
#define RUSH_MAX_FILE_SIZE 268435456 /* bytes of a scene file or an image file */
#define RUSH_MAX_FILE_VALUES                                                                       \
    16777216 /* in a scene file, counted as its commas and opening brackets */

/* ---- Scene files. docs/scene-files.md lists their keys. ---- */

typedef struct rush_scene_file {
    rush_scene *scene;
    int32_t width, height;    /* the file's viewport, else 1280 by 960 */
    struct rush_names *names; /* private */
} rush_scene_file;

typedef struct rush_load_config {
    const char *image_folder; /* without it, images/ beside the file, else the file's own folder */
    const rush_allocator *allocator; /* for the scene; loading itself uses malloc */
} rush_load_config;

/* Reads one of our files or one of lighting-2d's, with its images. `config` may be NULL. */
RUSH_API rush_status rush_load_scene(const char *path, const rush_load_config *config,
                                     rush_scene_file *file);

/* The same from memory. `path` is not opened: it appears in errors and locates the images. */
RUSH_API rush_status rush_parse_scene(const char *text, size_t size, const char *path,
                                      const rush_load_config *config, rush_scene_file *file);

/* Destroys the scene and zeroes the struct. To keep the scene, set the member to NULL first. */
RUSH_API void rush_close_scene_file(rush_scene_file *file);

/* The object that has this `id` in the file; a number is spelled as in "7". The result is zeroed
 * unless exactly one object of the kind has it. An image is found by the name that
 * the file uses. */
RUSH_API rush_light_id rush_find_light(const rush_scene_file *file, const char *name);
RUSH_API rush_directional_light_id rush_find_directional_light(const rush_scene_file *file,
                                                               const char *name);
RUSH_API rush_caster_id rush_find_caster(const rush_scene_file *file, const char *name);
RUSH_API rush_ground_id rush_find_ground(const rush_scene_file *file, const char *name);
RUSH_API rush_wall_id rush_find_wall(const rush_scene_file *file, const char *name);
RUSH_API rush_highlight_id rush_find_highlight(const rush_scene_file *file, const char *name);
RUSH_API rush_image_id rush_find_image(const rush_scene_file *file, const char *name);

/* A light's `id` in the file. Both are NULL if it has none, and last until the file is closed. */
typedef struct rush_file_id {
    const char *name; /* as rush_find_light() takes it */
    const char *json; /* as JSON: a number, or a string with its quotes */
} rush_file_id;

RUSH_API rush_file_id rush_light_file_id(const rush_scene_file *file, rush_light_id id);
RUSH_API rush_file_id rush_directional_light_file_id(const rush_scene_file *file,
                                                     rush_directional_light_id id);

typedef struct rush_save_config {
    const char *image_folder; /* it must exist; without it, the one that loading would look in */
    int32_t width, height;    /* the viewport to record; none if both are 0 */
} rush_save_config;

/* Writes a file that gives the same frames when it is loaded, and each image in use as a PNG named
 * after its content. `config` may be NULL. */
RUSH_API rush_status rush_save_scene(const rush_scene *scene, const char *path,
                                     const rush_save_config *config);

/* ---- Colours ---- */

/* A name, #hex, rgb(), hsl(), hwb(), lab(), lch(), oklab(), oklch() or color(), in any locale. */
RUSH_API rush_status rush_parse_colour(const char *css, rush_colour *colour);

/* ---- Image files ---- */

/* Reads a PNG, or a JPEG, BMP or TGA if the path has that extension, as RGBA8 with straight alpha,
 * for rush_add_image(). It may have up to RUSH_MAX_SCENE_TEXELS. Pass its pixels to rush_free(). */
RUSH_API rush_status rush_read_image(const char *path, rush_image *image);

/* The same, premultiplied: a picture to light or compare. */
RUSH_API rush_status rush_read_picture(const char *path, rush_buffer *picture);

/* Any format; A8 is written as white with that alpha. Reading the file gives the same pixels. */
RUSH_API rush_status rush_write_png(const rush_buffer *picture, const char *path);

/* The same into memory. Pass `*bytes` to rush_free(). */
RUSH_API rush_status rush_encode_png(const rush_buffer *picture, void **bytes, size_t *size);

/* Frees what a call above has allocated. NULL is allowed. */
RUSH_API void rush_free(const void *block);

/* ---- Comparing pictures ---- */

/* Pixels are compared as premultiplied RGBA8, and differ by as much as their farthest channels. */
typedef struct rush_difference {
    int64_t count; /* of the pixels that differ by more than the tolerance */
    int32_t worst; /* 0..255: the largest difference, even if it is within the tolerance */
    int32_t worst_x, worst_y; /* the first pixel that has it */
} rush_difference;

/* The pictures may be in any formats, but must be of one size. `tolerance` is 0..255. Unless it is
 * NULL, `map`, an RGBA8 buffer of that size which may be `a` itself, gets `a` in dim grey with the
 * counted pixels in red, brighter where they differ more. */
RUSH_API rush_status rush_compare_pictures(const rush_buffer *a, const rush_buffer *b,
                                           int32_t tolerance, const rush_buffer *map,
                                           rush_difference *difference);

/* A golden-image test: succeeds if the frame is within `tolerance` of the PNG at `path`. If not, it
 * fails with RUSH_ERROR_FORMAT and leaves NAME.actual.png and NAME.diff.png beside NAME.png.
 * With `update`, a missing or different image is replaced by the frame, and the call succeeds. */
RUSH_API rush_status rush_check_golden(const rush_buffer *frame, const char *path,
                                       int32_t tolerance, bool update);

#endif
