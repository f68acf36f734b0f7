/* A scratch folder for each test, and ways to fill and inspect it. */
#ifndef RUSH_TESTS_IO_SCRATCH_H
#define RUSH_TESTS_IO_SCRATCH_H

#include "base/memory.h"
#include "support/support.h"

#include <rushlight/io.h>
#include <rushlight/rushlight.h>

/* Each of its tests runs in an empty folder of its own. */
TCase *scratch_case(const char *name);

void write_bytes(const char *path, const void *bytes, size_t size);
void write_text(const char *path, const char *text);
void copy_file(const char *from, const char *to);

/* The start of a file, with a zero after it. */
typedef struct {
    char text[16384];
    size_t size;
} Content;

Content content_of(const char *path);
bool exists(const char *path);
int count_files(const char *folder);

/* Tests write JSON with ' for ". */
Content with_quotes(const char *text);

/* Parses such text as "scene.json", with the fixtures' images. */
rush_status parse_text(const char *text, rush_scene_file *file);

/* Runs a program with its output in the files "stdout" and "stderr", and gives its exit code.
 * `prepare`, unless it is NULL, is called in the new process. */
int run_program(const char *const *argv, void (*prepare)(void));

/* Writing past this many bytes of a file then fails, as on a full disk. -1 lifts that. */
void limit_file_size(long bytes);

static inline uint32_t rgba_of(rush_colour c)
{
    return (uint32_t)c.r << 24 | (uint32_t)c.g << 16 | (uint32_t)c.b << 8 | c.a;
}

#endif
