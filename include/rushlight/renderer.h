/* A renderer draws one scene, at any frame size, and reuses what has not changed between frames.
 * The bytes never depend on that, on the instruction set or on the number of threads.
 *
 * One thread at a time may use a renderer. A frame allocates only when it needs more room than any
 * before it. */
#ifndef RUSHLIGHT_RENDERER_H
#define RUSHLIGHT_RENDERER_H

#include "buffer.h"
#include "scene.h"

typedef struct rush_renderer rush_renderer;

/* Calls task(context, i) once for each i from 0 to count - 1, on any threads and in any order, and
 * returns when all have. The tasks never wait for each other. */
typedef void rush_parallel_for(void *user, int32_t count, void (*task)(void *context, int32_t i),
                               void *context);

typedef struct rush_renderer_config {
    rush_isa isa;
    int32_t threads;                 /* the caller's included; default 1 */
    rush_parallel_for *parallel_for; /* if set, it runs `threads` tasks and no thread is started */
    void *parallel_for_user;
} rush_renderer_config;

RUSH_API rush_renderer_config rush_default_renderer_config(void);

/* `config` may be NULL. The scene must outlive the renderer, which uses the scene's allocator. */
RUSH_API rush_status rush_renderer_create(const rush_scene *scene,
                                          const rush_renderer_config *config,
                                          rush_renderer **renderer);

/* NULL is allowed. */
RUSH_API void rush_renderer_destroy(rush_renderer *renderer);

/* Lights the picture in place. Any format but A8. */
RUSH_API rush_status rush_light_picture(rush_renderer *renderer, const rush_buffer *picture);

typedef enum rush_view {
    RUSH_VIEW_FINAL, /* the unlit picture, lit */
    RUSH_VIEW_LIGHTMAP,
    RUSH_VIEW_UNLIT,       /* the receivers' colours and sprites */
    RUSH_VIEW_GROUND_MASK, /* white, with the layer's weight in the lightmap as alpha */
    RUSH_VIEW_WALL_MASK_1,
    RUSH_VIEW_WALL_MASK_2,
    RUSH_VIEW_GROUND_LIGHT, /* the layer's light, through its mask */
    RUSH_VIEW_WALL_LIGHT_1,
    RUSH_VIEW_WALL_LIGHT_2,
    RUSH_VIEW_NORMALS,
    RUSH_VIEW_SPECULAR,
} rush_view;

/* Overwrites the target with a view. A8 takes its alpha; the opaque formats take it over black. */
RUSH_API rush_status rush_render(rush_renderer *renderer, rush_view view,
                                 const rush_buffer *target);

/* Draws the outlines of the lights and casters over the picture. Any format but A8. */
RUSH_API rush_status rush_draw_outlines(rush_renderer *renderer, const rush_buffer *picture);

#endif
