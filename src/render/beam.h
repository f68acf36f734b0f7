/* One lamp on one layer of a tile. */
#ifndef RUSH_RENDER_BEAM_H
#define RUSH_RENDER_BEAM_H

#include "render/worker.h"

/* The samples that are being lit. */
typedef struct {
    Layer layer;
    Vec2 first; /* in the grid */
    float step;
    Box area;         /* in whole groups of rows */
    const Halo *halo; /* or NULL */
    Darkness *darkness;
} Surface;

/* One lamp on a surface. */
typedef struct {
    const Source *source;
    Window window, glow_window; /* from the light, and from its centre on this layer */
    Visit visit;
    uint16_t scale;          /* the light is multiplied by this, */
    const Plane *visibility; /* and by this unless it is NULL */
} Beam;

/* Sets the beam's scale and visibility. False if none of it reaches the surface. */
bool rush_find_visibility(Worker *worker, const Surface *surface, Beam *beam);

#endif
