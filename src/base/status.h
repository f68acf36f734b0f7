/* Making statuses, and checking arguments. */
#ifndef RUSH_BASE_STATUS_H
#define RUSH_BASE_STATUS_H

#include <rushlight/base.h>

/* Returns from the calling function if a call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const rush_status tried = (call);                                                          \
        if (tried.code != RUSH_OK) return tried;                                                   \
    } while (0)

/* Returns from the calling function if a pointer argument is null. */
#define REQUIRE(pointer)                                                                           \
    do {                                                                                           \
        if (!(pointer)) return rush_fail(RUSH_ERROR_ARGUMENT, #pointer, "must not be null");       \
    } while (0)

/* Leaves the rest of the message unwritten: this is on the path of every call. */
static inline rush_status success(void)
{
    rush_status status;
    status.code = RUSH_OK;
    status.field = NULL;
    status.message[0] = '\0';
    return status;
}

/* The message is the field's name, if there is one, and then the formatted complaint. */
__attribute__((format(printf, 3, 4), cold)) rush_status rush_fail(rush_code code, const char *field,
                                                                  const char *format, ...);

static inline rush_status out_of_memory(void)
{
    return rush_fail(RUSH_ERROR_MEMORY, NULL, "out of memory");
}

/* Each check leaves its complaint in `status` unless an earlier one has, so that a struct's rules
 * read as a list. All of them also require the number to be finite and within the limit. */
void rush_check_range(rush_status *status, const char *field, double value, double min, double max);
void rush_check_number(rush_status *status, const char *field, double value);
void rush_check_length(rush_status *status, const char *field, double value);
void rush_check_fraction(rush_status *status, const char *field, double value);
void rush_check_point(rush_status *status, const char *field, rush_vec2 point);
void rush_check_size(rush_status *status, const char *field, rush_vec2 size);
void rush_check_choice(rush_status *status, const char *field, int64_t value, int64_t last);
void rush_check_count(rush_status *status, const char *field, int64_t count, int64_t min,
                      int64_t limit);

#endif
