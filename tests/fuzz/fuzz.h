/* What the fuzz targets share. A target aborts when it finds a fault. */
#ifndef RUSH_TESTS_FUZZ_H
#define RUSH_TESTS_FUZZ_H

#include <rushlight/rushlight.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))

/* libFuzzer calls it, or else replay.c. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void expect(bool holds, const char *claim);

/* Whether a call worked. If it did not, it must have said why. */
bool worked(rush_status status);

/* The bytes that are left of an input; after them come zeros. Take one value a statement: the order
 * within an expression differs between compilers, and a kept input must replay the same on all. */
typedef struct {
    const uint8_t *next, *end;
} Input;

uint8_t take_byte(Input *input);
bool take_bool(Input *input);
int32_t take_below(Input *input, int32_t count); /* count is at most 256 */

/* Mostly of the size of a small frame, and sometimes tiny, huge or not finite. */
double take_number(Input *input);
int32_t take_integer(Input *input);
rush_vec2 take_point(Input *input);
rush_colour take_colour(Input *input);
rush_pixel_rect take_pixel_rect(Input *input);
rush_isa take_isa(Input *input); /* one that can run here */

/* Noise in a small buffer of any format and stride. Its block has no byte to spare, so a sanitizer
 * sees any step outside. */
typedef struct {
    rush_buffer buffer;
    uint8_t *block; /* to free() */
    size_t size;
} Sheet;

Sheet take_sheet(Input *input);
Sheet copy_sheet(const Sheet *sheet);
bool same_sheets(const Sheet *a, const Sheet *b);

#endif
