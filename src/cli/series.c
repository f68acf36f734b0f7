#include "series.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool count_frames(double from, double until, double fps, int32_t *count)
{
    enum { MOST_FRAMES = 1000000 };
    if (until <= from)
        return complain("--until must be later than the start, %g, not %g", from, until);
    const double frames = ceil((until - from) * fps - 1e-6); /* 0.1 * 30 is a hair over 3 */
    if (frames > MOST_FRAMES)
        return complain("--until %g makes %.0f frames, past the limit of %d", until, frames,
                        MOST_FRAMES);
    *count = frames < 1 ? 1 : (int32_t)frames;
    return true;
}

/* The part of a pattern that the number replaces. */
typedef struct {
    const char *start, *end, *prefix;
    int digits;
} Gap;

static Gap find_gap(const char *pattern)
{
    for (const char *start = pattern; (start = strchr(start, '%')); start++) {
        const size_t length = strspn(start + 1, "0123456789");
        if (length <= 2 && start[1 + length] == 'd')
            return (Gap){start, start + length + 2, "", (int)strtol(start + 1, NULL, 10)};
    }
    const char *dot = strrchr(pattern, '.');
    const char *stem_end = dot && !strpbrk(dot, "/\\") ? dot : strchr(pattern, '\0');
    return (Gap){stem_end, stem_end, "-", 4};
}

bool name_frame(const char *pattern, int32_t number, char *name, size_t room)
{
    const Gap gap = find_gap(pattern);
    const int length = strcmp(pattern, "-") == 0
                           ? snprintf(name, room, "-")
                           : snprintf(name, room, "%.*s%s%0*d%s", (int)(gap.start - pattern),
                                      pattern, gap.prefix, gap.digits, (int)number, gap.end);
    return (size_t)length < room || complain("--output is too long");
}

void show_progress(int32_t done, int32_t count)
{
    static const char bar[] = "##############################";
    enum { WIDTH = sizeof bar - 1 };
    if (!isatty(STDERR_FILENO)) return;
    fprintf(stderr, "\r[%-*.*s] %d/%d%s", WIDTH, (int)(WIDTH * done / count), bar, (int)done,
            (int)count, done == count ? "\n" : "");
}
