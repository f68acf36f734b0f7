#include "base/buffer.h"

#include "base/status.h"

#include <rushlight/limits.h>

int32_t rush_format_size(rush_format format)
{
    return (uint32_t)format <= RUSH_FORMAT_A8 ? format_size(format) : 0;
}

rush_status rush_check_buffer(const rush_buffer *buffer)
{
    REQUIRE(buffer);
    rush_status status = success();
    rush_check_choice(&status, "format", buffer->format, RUSH_FORMAT_A8);
    rush_check_count(&status, "width", buffer->width, 0, RUSH_MAX_SIDE);
    rush_check_count(&status, "height", buffer->height, 0, RUSH_MAX_SIDE);
    if (status.code != RUSH_OK || buffer->width == 0 || buffer->height == 0) return status;

    if (!buffer->pixels) return rush_fail(RUSH_ERROR_ARGUMENT, "pixels", "must not be null");
    const int32_t row = buffer->width * format_size(buffer->format);
    if (buffer->stride < row && buffer->stride > -row)
        return rush_fail(RUSH_ERROR_ARGUMENT, "stride", "is %d, but a row takes %d bytes",
                         (int)buffer->stride, (int)row);
    const ptrdiff_t most = PTRDIFF_MAX / buffer->height;
    rush_check_range(&status, "stride", (double)buffer->stride, -(double)most / 2,
                     (double)most / 2);
    return status;
}
