/* How a scene moves while it is timed. Frame 0 is the scene as written. After it, the camera swings
 * sideways and each moving light walks a small loop, both by a pixel a frame. */
#ifndef RUSH_CLI_MOTION_H
#define RUSH_CLI_MOTION_H

#include <rushlight/rushlight.h>

enum { ALL_LIGHTS = -1 };

typedef struct {
    int32_t width, height; /* of the frame */
    int32_t moving;        /* ALL_LIGHTS, or at most this many: the first that are on screen */
    bool subpixel;         /* add fractions of a pixel that never repeat */
} MotionStyle;

typedef struct {
    rush_scene *scene;
    rush_camera camera; /* at frame 0 */
    bool subpixel;
    struct Walker *walkers;
    int32_t walker_count;
} Motion;

rush_status start_motion(rush_scene *scene, MotionStyle style, Motion *motion);

/* Puts the camera and the lights where they are in a frame. A SceneUpdate: `user` is a Motion. */
rush_status apply_motion(void *user, int32_t frame);

/* Puts the scene back as it was. */
void end_motion(Motion *motion);

/* The area of the lights' discs within the frame, each counted whatever it overlaps. */
double count_disc_pixels(const rush_scene *scene, int32_t width, int32_t height);

#endif
