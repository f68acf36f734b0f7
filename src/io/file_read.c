#include "io/error.h"
#include "io/file.h"

#include <errno.h>
#include <rushlight/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

rush_status rush_check_file_size(const char *path, uint64_t size)
{
    if (size <= RUSH_MAX_FILE_SIZE) return success();
    return IO_FAIL(RUSH_ERROR_LIMIT, path,
                   "the file's size reaches %.0f bytes, past the limit of %d", (double)size,
                   RUSH_MAX_FILE_SIZE);
}

rush_status rush_check_scene_size(const char *path, const char *text, size_t size)
{
    TRY(rush_check_file_size(path, size));
    if (size <= RUSH_MAX_FILE_VALUES) return success();
    uint32_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += (text[i] == ',') | (text[i] == '{') | (text[i] == '[');
    if (count <= RUSH_MAX_FILE_VALUES) return success();
    return IO_FAIL(RUSH_ERROR_LIMIT, path, "the file holds %d values, past the limit of %d",
                   (int)count, RUSH_MAX_FILE_VALUES);
}

static rush_status read_stream(FILE *stream, const char *path, Bytes *bytes)
{
    enum { SPARE_ROOM = 4096 };
    struct stat facts;
    const uint64_t expected = fstat(fileno(stream), &facts) == 0 ? (uint64_t)facts.st_size : 0;
    TRY(rush_check_file_size(path, expected));

    /* A pipe does not tell its size, so read until some room is left over. */
    for (size_t room = (size_t)expected + SPARE_ROOM;; room *= 2) {
        if (room > RUSH_MAX_FILE_SIZE) room = RUSH_MAX_FILE_SIZE + 1;
        uint8_t *grown = realloc(bytes->data, room);
        if (!grown) return no_memory(path);
        bytes->data = grown;
        bytes->size += fread(grown + bytes->size, 1, room - bytes->size, stream);
        if (ferror(stream)) return system_error(path, "read", errno);
        if (bytes->size < room) return success();
        TRY(rush_check_file_size(path, bytes->size));
    }
}

rush_status rush_read_file(const char *path, Bytes *bytes)
{
    FILE *stream = fopen(path, "rb");
    if (!stream) return system_error(path, "read", errno);
    Bytes content = {0};
    const rush_status status = read_stream(stream, path, &content);
    fclose(stream);
    if (status.code == RUSH_OK)
        *bytes = content;
    else
        free(content.data);
    return status;
}
