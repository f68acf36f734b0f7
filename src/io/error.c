#include "io/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_PATH_SHOWN = 100 };

rush_status rush_io_message(rush_code code, const char *path, const char *format, ...)
{
    rush_status status = {.code = code};
    int used = 0;
    if (path) {
        const size_t length = strlen(path);
        const char *tail = length > LONGEST_PATH_SHOWN ? path + length - LONGEST_PATH_SHOWN : path;
        while (continues_character(*tail)) tail++;
        used = snprintf(status.message, sizeof status.message,
                        "%s%.*s: ", tail == path ? "" : "...", LONGEST_PATH_SHOWN, tail);
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.message + used, sizeof status.message - (size_t)used, format, arguments);
    va_end(arguments);

    /* Messages quote files, which must not be able to send commands to a terminal. */
    for (char *c = status.message; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
    return status;
}

rush_status rush_system_message(const char *path, const char *action, int number)
{
    return rush_io_message(number == ENOMEM ? RUSH_ERROR_MEMORY : RUSH_ERROR_SYSTEM, path,
                           "cannot %s: %s", action, strerror(number));
}
