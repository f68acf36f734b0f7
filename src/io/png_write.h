/* Encoding PNG files. */
#ifndef RUSH_IO_PNG_WRITE_H
#define RUSH_IO_PNG_WRITE_H

#include <rushlight/buffer.h>

typedef enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED } StoredAlpha;

/* rush_write_png(), with a choice of how the file holds translucent pixels. */
rush_status rush_write_png_as(const rush_buffer *picture, StoredAlpha alpha, const char *path);

#endif
