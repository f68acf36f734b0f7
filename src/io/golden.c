#include "io/error.h"
#include "io/paths.h"
#include "io/pixels.h"

#include <errno.h>
#include <rushlight/io.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Compares the frame with the golden image, which becomes the map of their differences if it is of
 * the right size, and is emptied otherwise. */
static rush_status match(const rush_buffer *frame, const char *path, int32_t tolerance,
                         rush_buffer *golden)
{
    TRY(rush_read_picture(path, golden));
    const int width = golden->width, height = golden->height;
    if (width != frame->width || height != frame->height) {
        golden->width = 0;
        return IO_FAIL(RUSH_ERROR_FORMAT, path, "the image is %dx%d, but the frame is %dx%d", width,
                       height, (int)frame->width, (int)frame->height);
    }
    rush_difference found;
    TRY(rush_compare_pictures(golden, frame, tolerance, golden, &found));
    if (found.count == 0) return success();
    return IO_FAIL(RUSH_ERROR_FORMAT, path,
                   "%.0f pixels differ by more than %d; the worst, at (%d, %d), by %d",
                   (double)found.count, (int)tolerance, (int)found.worst_x, (int)found.worst_y,
                   (int)found.worst);
}

rush_status rush_check_golden(const rush_buffer *frame, const char *path, int32_t tolerance,
                              bool update)
{
    IO_REQUIRE(path);
    TRY(rush_check_pixels("frame", frame));
    const int stem = (int)(strlen(path) - (rush_has_extension(path, ".png") ? strlen(".png") : 0));
    Path actual, diff;
    if (!rush_format_path(&actual, "%.*s.actual.png", stem, path) ||
        !rush_format_path(&diff, "%.*s.diff.png", stem, path))
        return system_error(path, "read", ENAMETOOLONG);
    remove(actual.text); /* an earlier failure's would mislead */
    remove(diff.text);

    rush_buffer map = {0};
    rush_status status = match(frame, path, tolerance, &map);
    const bool mismatch = status.code == RUSH_ERROR_FORMAT || status.code == RUSH_ERROR_SYSTEM;
    if (mismatch && update) {
        status = rush_write_png(frame, path);
    } else if (mismatch) { /* the mismatch is the news, even if these cannot be written */
        rush_write_png(frame, actual.text);
        if (map.width > 0) rush_write_png(&map, diff.text);
    }
    free(map.pixels);
    return status;
}
