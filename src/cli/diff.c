#include "command.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `a` becomes the map of the differences if one is wanted. */
static int compare(const Arguments *arguments, const rush_buffer *a, const rush_buffer *b)
{
    const char *output = arguments->output;
    FILE *report = output && strcmp(output, "-") == 0 ? stderr : stdout;
    if (a->width != b->width || a->height != b->height) {
        fprintf(report, "The sizes differ: %s is %dx%d and %s is %dx%d.\n", arguments->operands[0],
                (int)a->width, (int)a->height, arguments->operands[1], (int)b->width,
                (int)b->height);
        return EXIT_DIFFERENT;
    }
    rush_difference found;
    if (!succeeded(rush_compare_pictures(a, b, arguments->tolerance, output ? a : NULL, &found)) ||
        (output && !write_picture(a, output)))
        return EXIT_BAD_INPUT;
    fprintf(report, "%.0f of %.0f pixels differ by more than %d", (double)found.count,
            (double)a->width * a->height, (int)arguments->tolerance);
    if (found.worst > 0)
        fprintf(report, "; the worst, at (%d, %d), by %d", (int)found.worst_x, (int)found.worst_y,
                (int)found.worst);
    fputs(".\n", report);
    return found.count > 0 ? EXIT_DIFFERENT : EXIT_SUCCESS;
}

static int run(const Arguments *arguments)
{
    rush_buffer a = {0}, b = {0};
    const bool read = succeeded(rush_read_picture(arguments->operands[0], &a)) &&
                      succeeded(rush_read_picture(arguments->operands[1], &b));
    const int code = read ? compare(arguments, &a, &b) : EXIT_BAD_INPUT;
    rush_free(a.pixels);
    rush_free(b.pixels);
    return code;
}

const Command diff_command = {
    .name = "diff",
    .operands = "A.png B.png",
    .summary = "Compare two images; -o shows where they differ.",
    .least_operands = 2,
    .most_operands = 2,
    .options = OPTION_OUTPUT | OPTION_TOLERANCE,
    .run = run,
};
