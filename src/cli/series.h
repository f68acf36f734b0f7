/* Numbered frames over a range of time. */
#ifndef RUSH_CLI_SERIES_H
#define RUSH_CLI_SERIES_H

#include "command.h"

/* How many frames start at `from` or later and before `until`. Complains if that is none, or too
 * many. */
bool count_frames(double from, double until, double fps, int32_t *count);

/* The number goes where the pattern has %d, or %0Nd for N digits; without either, it goes before
 * the extension as "-0001". "-" stays as it is. Complains if there is too little room. */
bool name_frame(const char *pattern, int32_t number, char *name, size_t room);

/* Draws a bar if standard error is a terminal. */
void show_progress(int32_t done, int32_t count);

#endif
