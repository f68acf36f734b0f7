/* Edits of a scene that an input chooses, legal or not. */
#ifndef RUSH_TESTS_FUZZ_EDITS_H
#define RUSH_TESTS_FUZZ_EDITS_H

#include "fuzz.h"

rush_status take_edit(Input *input, rush_scene *scene);

#endif
