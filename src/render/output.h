/* Drawing a frame's tiles into the caller's buffer. */
#ifndef RUSH_RENDER_OUTPUT_H
#define RUSH_RENDER_OUTPUT_H

#include "render/worker.h"

typedef struct {
    const rush_buffer *target; /* NULL to fill the cache and nothing else */
    rush_view view;
    bool in_place; /* for RUSH_VIEW_FINAL: light the target's picture rather than the scene's art */
    bool blue_first; /* the lightmap's byte order */
    const Cache *cache;
    const Frame *cells; /* if not NULL, the cache holds this frame, which is to be enlarged */
} Output;

/* Draws the worker's tile. */
void rush_output_tile(Worker *worker, const Output *output);

#endif
