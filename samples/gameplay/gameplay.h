/* What the gameplay samples share. Each checks its own story, so it is also a test. */
#ifndef SAMPLES_GAMEPLAY_H
#define SAMPLES_GAMEPLAY_H

#include "film.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static inline void expect(bool holds, const char *what)
{
    if (holds) return;
    fprintf(stderr, "Expected %s.\n", what);
    exit(EXIT_FAILURE);
}

static inline void fill(Stage *stage, rush_rect rect, rush_colour colour)
{
    check(rush_canvas_set_colour(stage->canvas, colour));
    check(rush_fill_rect(stage->canvas, rect));
}

static inline void clear(Stage *stage, rush_colour colour)
{
    fill(stage, (rush_rect){0, 0, stage->frame.width, stage->frame.height}, colour);
}

/* Like next_tick(), but at the end it destroys the query, which must go before its scene. */
static inline bool next_turn(Film *film, rush_query *query)
{
    if (film->tick == (long)FILM_SECONDS * TICKS_A_SECOND) rush_query_destroy(query);
    return next_tick(film);
}

#endif
