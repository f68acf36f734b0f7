/* Edits of a scene that an input chooses, legal or not. */
#ifndef RUSH_TESTS_FUZZ_EDITS_H
#define RUSH_TESTS_FUZZ_EDITS_H

#include "fuzz.h"

/* Makes edits until the input asks for a check; false if it, or the steps allowed, ran out first.
 * `steps` starts at 0. */
bool edit_until_check(Input *input, rush_scene *scene, int *steps);

#endif
