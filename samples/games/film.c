#include "film.h"

#include <rushlight/io.h>

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 640, HEIGHT = 360, TICKS = FILM_SECONDS * TICKS_A_SECOND };

void start_film(Film *film, int argc, char **argv)
{
    char *rest = "";
    *film = (Film){.prefix = argv[argc > 1], .frames = argc > 2 ? strtol(argv[2], &rest, 10) : 12};
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || *rest || film->frames < 1 ||
        film->frames > TICKS) {
        fprintf(stderr,
                "Usage: %s PREFIX [FRAMES]\nWrites PREFIX-000.png and on: 1 to %d frames.\n",
                argv[0], TICKS);
        exit(2);
    }
    static uint32_t pixels[HEIGHT][WIDTH];
    open_stage(&film->stage,
               (rush_buffer){pixels, WIDTH, HEIGHT, sizeof pixels[0], RUSH_FORMAT_RGBA8});
}

bool next_tick(Film *film)
{
    if (++film->tick > TICKS) {
        close_stage(&film->stage);
        return false;
    }
    film->time = (double)film->tick / TICKS_A_SECOND;
    check(rush_set_time(film->stage.scene, film->time));
    return true;
}

bool wants_frame(const Film *film) { return film->tick * film->frames / TICKS > film->written; }

void write_frame(Film *film)
{
    char path[4096];
    snprintf(path, sizeof path, "%s-%03ld.png", film->prefix, film->written++);
    check(rush_write_png(&film->stage.frame, path));
    puts(path);
}
