/* Rows of any format as RGBA8. */
#ifndef RUSH_IO_PIXELS_H
#define RUSH_IO_PIXELS_H

#include <rushlight/buffer.h>

/* Unlike the core's buffers, a picture must not be empty. `name` is the argument's. */
rush_status rush_check_pixels(const char *name, const rush_buffer *picture);

/* Row y as premultiplied RGBA8: in the picture itself if it is that already, else in `scratch`,
 * which has room for a row. */
const uint8_t *rush_rgba_row(const rush_buffer *picture, int32_t y, uint8_t *scratch);

/* Premultiplying undoes unpremultiplying exactly. */
void rush_premultiply_rgba(uint8_t *rgba, size_t count);
void rush_unpremultiply_rgba(uint8_t *rgba, size_t count);

#endif
