#include "base/status.h"

#include <math.h>
#include <rushlight/limits.h>
#include <stdarg.h>
#include <stdio.h>

rush_status rush_fail(rush_code code, const char *field, const char *format, ...)
{
    rush_status status = {.code = code, .field = field};
    const int used = field ? snprintf(status.message, sizeof status.message, "%.64s ", field) : 0;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.message + used, sizeof status.message - (size_t)used, format, arguments);
    va_end(arguments);
    return status;
}

static rush_status range_error(const char *field, double value, double min, double max)
{
    if (!isfinite(value))
        return rush_fail(RUSH_ERROR_ARGUMENT, field, "must be finite, not %g", value);
    if (value < min ? min == -RUSH_MAX_COORDINATE : max == RUSH_MAX_COORDINATE)
        return rush_fail(RUSH_ERROR_LIMIT, field, "is %.15g, past the limit of %g", value,
                         value < min ? min : max);
    if (max == RUSH_MAX_COORDINATE)
        return rush_fail(RUSH_ERROR_ARGUMENT, field, "must be at least %g, not %.15g", min, value);
    return rush_fail(RUSH_ERROR_ARGUMENT, field, "must be from %g to %g, not %.15g", min, max,
                     value);
}

void rush_check_range(rush_status *status, const char *field, double value, double min, double max)
{
    if (!(value >= min && value <= max) && status->code == RUSH_OK)
        *status = range_error(field, value, min, max);
}

void rush_check_number(rush_status *status, const char *field, double value)
{
    rush_check_range(status, field, value, -RUSH_MAX_COORDINATE, RUSH_MAX_COORDINATE);
}

void rush_check_length(rush_status *status, const char *field, double value)
{
    rush_check_range(status, field, value, 0, RUSH_MAX_COORDINATE);
}

void rush_check_fraction(rush_status *status, const char *field, double value)
{
    rush_check_range(status, field, value, 0, 1);
}

void rush_check_point(rush_status *status, const char *field, rush_vec2 point)
{
    rush_check_number(status, field, point.x);
    rush_check_number(status, field, point.y);
}

void rush_check_size(rush_status *status, const char *field, rush_vec2 size)
{
    rush_check_length(status, field, size.x);
    rush_check_length(status, field, size.y);
}

void rush_check_choice(rush_status *status, const char *field, int64_t value, int64_t last)
{
    if ((value < 0 || value > last) && status->code == RUSH_OK)
        *status = rush_fail(RUSH_ERROR_ARGUMENT, field, "is %.0f, which is none of its choices",
                            (double)value);
}

void rush_check_count(rush_status *status, const char *field, int64_t count, int64_t min,
                      int64_t limit)
{
    if (count > limit && status->code == RUSH_OK)
        *status = rush_fail(RUSH_ERROR_LIMIT, field, "is %.0f, past the limit of %.0f",
                            (double)count, (double)limit);
    rush_check_range(status, field, (double)count, (double)min, RUSH_MAX_COORDINATE);
}
