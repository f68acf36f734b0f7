/* A subcommand is one file that defines a Command, and one row of the table in main.c. */
#ifndef RUSH_CLI_COMMAND_H
#define RUSH_CLI_COMMAND_H

#include <rushlight/io.h>
#include <rushlight/rushlight.h>

enum { EXIT_DIFFERENT = 1, EXIT_BAD_INPUT = 2 };

/* A command names the options that it takes by these bits. arguments.c describes each. */
typedef enum {
    OPTION_OUTPUT = 1 << 0,
    OPTION_IMAGES = 1 << 1,
    OPTION_SIZE = 1 << 2,
    OPTION_VIEW = 1 << 3,
    OPTION_PICTURE = 1 << 4,
    OPTION_TIME = 1 << 5,
    OPTION_UNTIL = 1 << 6,
    OPTION_FPS = 1 << 7,
    OPTION_FRAMES = 1 << 8,
    OPTION_THREADS = 1 << 9,
    OPTION_ISA = 1 << 10,
    OPTION_MOVING = 1 << 11,
    OPTION_SUBPIXEL = 1 << 12,
    OPTION_JSON = 1 << 13,
    OPTION_TOLERANCE = 1 << 14,
    OPTION_HELP = 1 << 15,
} OptionBit;

typedef struct {
    char **operands;
    int operand_count;
    unsigned given; /* the options' bits */

    const char *output, *images, *picture;
    int32_t width, height;
    rush_view view;
    bool outlines;
    double time, until, fps;
    int32_t frames, moving, tolerance;
    rush_renderer_config renderer;
} Arguments;

typedef struct {
    const char *name;
    const char *operands; /* as the help shows them */
    const char *summary;
    int least_operands, most_operands;
    unsigned options;
    int (*run)(const Arguments *arguments); /* gives the exit code */
} Command;

extern const Command render_command, bench_command, query_command, diff_command, isas_command;

/* Prints a line on standard error. Always false, for `return complain(...)`. */
__attribute__((format(printf, 1, 2))) bool complain(const char *format, ...);

/* Complains if the call has failed. */
static inline bool succeeded(rush_status status)
{
    if (status.code != RUSH_OK) complain("%s", status.message);
    return status.code == RUSH_OK;
}

/* A 32-bit buffer whose pixels are not cleared. The caller frees them. */
bool allocate_picture(int32_t width, int32_t height, rush_format format, rush_buffer *picture);

/* To standard output if the path is "-". */
bool write_picture(const rush_buffer *picture, const char *path);

#endif
