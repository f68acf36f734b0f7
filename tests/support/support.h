/* What the test programs share. */
#ifndef RUSH_TESTS_SUPPORT_H
#define RUSH_TESTS_SUPPORT_H

#include "random.h"

#include <check.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Meson's exit code for a skipped test. */
enum { EXIT_SKIPPED = 77 };

/* Unlike ck_assert_msg(), it costs nothing when it passes. */
#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) ck_abort_msg(__VA_ARGS__);                                               \
    } while (0)

#define ASSERT_OK(call)                                                                            \
    do {                                                                                           \
        const rush_status outcome = (call);                                                        \
        if (outcome.code != RUSH_OK) ck_abort_msg("%s: %s", #call, outcome.message);               \
    } while (0)

/* The call must fail with this code, and its message must hold these words. */
#define ASSERT_FAILS(call, expected_code, words)                                                   \
    do {                                                                                           \
        const rush_status outcome = (call);                                                        \
        ck_assert_msg(outcome.code == (expected_code) && strstr(outcome.message, words),           \
                      "%s gave %d: '%s'", #call, outcome.code, outcome.message);                   \
    } while (0)

/* Runs the cases as one suite, and gives the program's exit code. The list ends with NULL. */
int run_cases(const char *suite_name, TCase *const *cases);

/* How many seeds a property test tries: its usual number, times $RUSH_TEST_EFFORT if
 * that is set. */
int seeds(int usual);

/* Bytes between two pages that fault when touched. They end against the second page, or start
 * against the first. */
typedef enum { AGAINST_END, AGAINST_START } GuardSide;
void *guarded_allocate(size_t size, GuardSide side);
void guarded_release(void *bytes, size_t size, GuardSide side);

#endif
