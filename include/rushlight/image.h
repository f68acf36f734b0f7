/* Images for sprites, masks, maps, shadows and cookies. A scene keeps its own copy. */
#ifndef RUSHLIGHT_IMAGE_H
#define RUSHLIGHT_IMAGE_H

#include "buffer.h"
#include "scene.h"

typedef struct rush_image {
    const void *pixels;
    int32_t width, height;
    ptrdiff_t stride;    /* bytes; may be negative */
    rush_format format;  /* any; A8 reads as white with that alpha */
    bool straight_alpha; /* true for pixels as a PNG holds them, false if premultiplied */
} rush_image;

RUSH_API rush_status rush_add_image(rush_scene *scene, const rush_image *image, rush_image_id *id);

/* Replaces the pixels. While objects use the image, its size must stay the same. */
RUSH_API rush_status rush_set_image(rush_scene *scene, rush_image_id id, const rush_image *image);

/* Gives the scene's copy, which is premultiplied RGBA8. */
RUSH_API rush_status rush_get_image(const rush_scene *scene, rush_image_id id, rush_image *image);

/* Fails while an object uses the image. */
RUSH_API rush_status rush_remove_image(rush_scene *scene, rush_image_id id);
RUSH_API bool rush_next_image(const rush_scene *scene, rush_image_id *id);

#endif
