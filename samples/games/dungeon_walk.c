/* A scripted walk through the dungeon: along the hall, and in at the door. */
#include "dungeon.h"
#include "film.h"

int main(int argc, char **argv)
{
    static Film film;
    start_film(&film, argc, argv);
    Dungeon dungeon;
    build_dungeon(&dungeon, &film.stage);
    while (next_tick(&film)) {
        const rush_vec2 feet = dungeon.hero.feet;
        const rush_vec2 stick = feet.x > 224 ? (rush_vec2){-0.8, 0} : (rush_vec2){0, -0.7};
        step_dungeon(&dungeon, stick, 1.0 / TICKS_A_SECOND);
        if (!wants_frame(&film)) continue;
        draw_dungeon(&dungeon);
        check(rush_light_picture(film.stage.renderer, &film.stage.frame));
        write_frame(&film);
    }
    return 0;
}
