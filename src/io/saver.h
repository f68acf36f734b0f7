/* What the parts of the scene saver share. */
#ifndef RUSH_IO_SAVER_H
#define RUSH_IO_SAVER_H

#include "io/error.h"
#include "io/keys.h"
#include "io/paths.h"

#include <jansson.h>

typedef struct {
    const rush_scene *scene;
    const char *path;
    Path image_folder;
    json_t *image_names; /* of those written so far, by their ids' indices */
    int digits;          /* how many the numbers made since it was reset need to read back */
    rush_status status;  /* the first failure */
} Saver;

enum { FEW_DIGITS = 15, ALL_DIGITS = 17 };

/* Keeps the first failure, so that building a value needs no check at each step. */
static inline void note_failure(Saver *saver, rush_status status)
{
    if (saver->status.code == RUSH_OK) saver->status = status;
}

/* Jansson's calls take NULL values and give non-zero for them, so one check covers a whole line. */
static inline void check_json(Saver *saver, int result)
{
    if (result != 0) note_failure(saver, no_memory(saver->path));
}

/* ---- save_values.c ---- */

/* An object of the keys whose members differ from the defaults, or of all if `defaults` is NULL.
 * The file takes the index of `id` as the id. */
json_t *rush_save_keys(Saver *saver, const Key *keys, const void *from, const void *defaults,
                       AnyId id);

/* ---- save_images.c ---- */

/* Writes the image, once, and gives its name. */
json_t *rush_save_image(Saver *saver, rush_image_id id);

#endif
