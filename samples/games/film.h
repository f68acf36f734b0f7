/* Plays a game without a window, and writes some of its frames as PNGs. */
#ifndef SAMPLES_FILM_H
#define SAMPLES_FILM_H

#include "stage.h"

enum { FILM_SECONDS = 6, TICKS_A_SECOND = 60 };

typedef struct {
    Stage stage;
    const char *prefix;
    long frames, written;
    long tick;
    double time; /* seconds */
} Film;

/* Takes `PREFIX [FRAMES]` from the command line, and opens a stage on a frame of its own. */
void start_film(Film *film, int argc, char **argv);

/* Moves the clock on a tick. At the end, closes the stage and returns false. */
bool next_tick(Film *film);

/* The frames are spread evenly over the film. */
bool wants_frame(const Film *film);
void write_frame(Film *film);

#endif
