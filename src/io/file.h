/* Whole files in and out of memory. */
#ifndef RUSH_IO_FILE_H
#define RUSH_IO_FILE_H

#include <rushlight/base.h>

typedef struct {
    uint8_t *data;
    size_t size;
} Bytes;

/* Fails if a file of this size is past the limit. */
rush_status rush_check_file_size(const char *path, uint64_t size);

/* That, and the number of values: parsed, a value takes far more memory than its text. */
rush_status rush_check_scene_size(const char *path, const char *text, size_t size);

/* Reads a file or a pipe to its end. The caller frees the data. */
rush_status rush_read_file(const char *path, Bytes *bytes);

/* Replaces a file in one step, keeping its permissions and any symbolic links to it. A device or a
 * pipe is simply written to. */
rush_status rush_write_file(const char *path, const void *data, size_t size);

#endif
