#include "command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

bool complain(const char *format, ...)
{
    fputs(isatty(STDERR_FILENO) ? "\r\033[Krushlight: " : "rushlight: ", stderr); /* over any bar */
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    return false;
}

bool allocate_picture(int32_t width, int32_t height, rush_format format, rush_buffer *picture)
{
    void *pixels = malloc(4 * (size_t)width * (size_t)height);
    *picture = (rush_buffer){pixels, width, height, 4 * (ptrdiff_t)width, format};
    if (!pixels) complain("out of memory for a picture of %dx%d", (int)width, (int)height);
    return pixels;
}

bool write_picture(const rush_buffer *picture, const char *path)
{
    if (strcmp(path, "-") != 0) return succeeded(rush_write_png(picture, path));
    if (isatty(STDOUT_FILENO)) return complain("standard output is a terminal; redirect the PNG");
#ifdef _WIN32
    _setmode(STDOUT_FILENO, _O_BINARY);
#endif
    void *png;
    size_t size;
    if (!succeeded(rush_encode_png(picture, &png, &size))) return false;
    const bool written = (fwrite(png, 1, size, stdout) == size && fflush(stdout) == 0) ||
                         complain("cannot write to standard output: %s", strerror(errno));
    rush_free(png);
    return written;
}
