/* Decoding image files. */
#ifndef RUSH_IO_IMAGE_READ_H
#define RUSH_IO_IMAGE_READ_H

#include <rushlight/image.h>

/* rush_read_image() for a scene that already has `texels_taken`: an image that would take it past
 * the limit is refused before it is decoded. */
rush_status rush_read_scene_image(const char *path, int64_t texels_taken, rush_image *image);

#endif
