/* The named colours of CSS. */
#ifndef RUSH_IO_COLOUR_NAMES_H
#define RUSH_IO_COLOUR_NAMES_H

#include <rushlight/base.h>

enum { LONGEST_COLOUR_NAME = 20 };

/* `name` is in lower case. False if there is no such colour. */
bool rush_named_colour(const char *name, rush_colour *colour);

#endif
