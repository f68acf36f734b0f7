/* The colour spaces of CSS Color 4, and their way to sRGB. */
#ifndef RUSH_IO_COLOUR_SPACES_H
#define RUSH_IO_COLOUR_SPACES_H

#include <rushlight/base.h>

typedef struct {
    double c[3];
} Triple;

typedef struct {
    const char *name;          /* of the function, or of color()'s first argument */
    Triple (*to_srgb)(Triple); /* 0..1, or beyond that outside sRGB's gamut */
    double full[3];            /* what 100% stands for in each channel; 0 marks a hue */
    enum {
        SYNTAX_SPACES,
        SYNTAX_COMMAS_TOO, /* the older functions */
        SYNTAX_IN_COLOR,   /* color(NAME ...) */
    } syntax;
} ColourSpace;

/* `name` is in lower case. NULL if there is no such space. */
const ColourSpace *rush_colour_space(const char *name);

#endif
