/* A frame's three stages, shared between a renderer's workers: gather what is visible, cast its
 * shadows, and draw its tiles. Both calls are false when out of memory. Only the first two stages
 * allocate, so the target is then as it was. */
#ifndef RUSH_RENDER_STAGES_H
#define RUSH_RENDER_STAGES_H

#include "render/output.h"
#include "render/renderer.h"

/* The frame has been laid out. Overlays are highlights and view cones. */
bool rush_gather_frame(rush_renderer *renderer, Frame *frame, bool lights, bool overlays);

/* Casts and draws. */
bool rush_draw_frame(rush_renderer *renderer, Frame *frame, const Output *output);

#endif
