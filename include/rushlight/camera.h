/* screen = (world - position) * scale + anchor * frame size */
#ifndef RUSHLIGHT_CAMERA_H
#define RUSHLIGHT_CAMERA_H

#include "scene.h"

typedef struct rush_camera {
    rush_vec2 position; /* world units */
    rush_vec2 anchor;   /* where `position` appears, in fractions of the frame */
    double scale;       /* pixels a world unit */
    bool pixel_snap;    /* round the view's origin to whole pixels rather than to 1/256 */
} rush_camera;

/* World units are the frame's pixels: position and anchor (0, 0), scale 1. */
RUSH_API rush_camera rush_default_camera(void);
RUSH_API rush_status rush_set_camera(rush_scene *scene, const rush_camera *camera);
RUSH_API rush_camera rush_get_camera(const rush_scene *scene);

/* What a camera shows in a frame of some size, rounded as the renderer rounds it. */
typedef struct rush_viewport {
    rush_vec2 origin; /* the frame's top left corner, in pixels from the world's origin */
    double scale;
} rush_viewport;

RUSH_API rush_viewport rush_get_viewport(const rush_scene *scene, int32_t width, int32_t height);

/* On the screen, the top left pixel's centre is (0.5, 0.5). */
RUSH_API rush_vec2 rush_world_to_screen(rush_viewport viewport, rush_vec2 world);
RUSH_API rush_vec2 rush_screen_to_world(rush_viewport viewport, rush_vec2 screen);

/* Exactly the pixels that a receiver at this position and of this size covers: draw its art there.
 * They may lie outside the frame. */
RUSH_API rush_pixel_rect rush_covered_pixels(rush_viewport viewport, rush_vec2 position,
                                             rush_vec2 size);

#endif
