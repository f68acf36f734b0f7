/* Making statuses. The core's own helpers are not exported from its shared library. */
#ifndef RUSH_IO_ERROR_H
#define RUSH_IO_ERROR_H

#include "base/status.h"

/* Returns from the calling function if a pointer argument is null. */
#define IO_REQUIRE(pointer)                                                                        \
    do {                                                                                           \
        if (!(pointer)) return null_argument(#pointer);                                            \
    } while (0)

/* Whether a byte of UTF-8 is not the first of its character. */
static inline bool continues_character(char byte) { return (byte & 0xc0) == 0x80; }

/* The message is "PATH: complaint", or the complaint alone if `path` is NULL. A long path loses
 * its start, so that the complaint is not lost. */
__attribute__((format(printf, 3, 4), cold)) rush_status
rush_io_message(rush_code code, const char *path, const char *format, ...);

static inline rush_status with_code(rush_status status, rush_code code)
{
    status.code = code;
    return status;
}

/* Repeats the code where a static analyser can see that the status is a failure. */
#define IO_FAIL(code, path, ...) with_code(rush_io_message(code, path, __VA_ARGS__), code)

/* "PATH: cannot ACTION: " and what the errno value `number` means. */
rush_status rush_system_message(const char *path, const char *action, int number);

static inline rush_status system_error(const char *path, const char *action, int number)
{
    const rush_status status = rush_system_message(path, action, number);
    return with_code(status,
                     status.code == RUSH_ERROR_MEMORY ? RUSH_ERROR_MEMORY : RUSH_ERROR_SYSTEM);
}

static inline rush_status no_memory(const char *path)
{
    return IO_FAIL(RUSH_ERROR_MEMORY, path, "out of memory");
}

static inline rush_status null_argument(const char *name)
{
    rush_status status = IO_FAIL(RUSH_ERROR_ARGUMENT, NULL, "%s must not be null", name);
    status.field = name;
    return status;
}

#endif
