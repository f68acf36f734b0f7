/* A top-down dungeon: a tile map, a hero with a torch, a guard, and a door that slides open. */
#ifndef SAMPLES_DUNGEON_H
#define SAMPLES_DUNGEON_H

#include "stage.h"

typedef struct {
    Sprite *sprite;
    rush_caster_id shadow;
    rush_vec2 feet;
} Figure;

typedef struct {
    Stage *stage;
    const Art *flagstones, *coping;
    Figure hero, guard;
    double walked;
    rush_light_id torch, gaze;
    Sprite *door;
    rush_caster_id door_caster;
    rush_vec2 doorway; /* its bottom left corner */
    double door_slid;
} Dungeon;

void build_dungeon(Dungeon *dungeon, Stage *stage);

/* Each part of `stick` is from -1 to 1. The guard keeps to the scene's time. */
void step_dungeon(Dungeon *dungeon, rush_vec2 stick, double seconds);

/* Draws the unlit picture. */
void draw_dungeon(Dungeon *dungeon);

#endif
