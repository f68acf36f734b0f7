/* A scene as renderers and queries read it. */
#ifndef RUSH_SCENE_SCENE_H
#define RUSH_SCENE_SCENE_H

#include "base/colour.h"
#include "scene/pool.h"

#include <rushlight/rushlight.h>

/* Texels that may be read before an image's first and after its last. */
enum { IMAGE_PADDING = 32 };

typedef struct {
    Object object;
    uint32_t *texels; /* premultiplied RGBA8 */
    uint32_t *quads;  /* each texel's alpha, with those to its right, below, and diagonally */
    int32_t width, height;
    Box ink; /* around the texels that have any alpha */
    bool opaque;
    uint32_t users;
} Image;

/* clang-format off */
typedef struct { Object object; rush_light def; } Light;
typedef struct { Object object; rush_directional_light def; } DirectionalLight;
typedef struct { Object object; rush_ground def; } Ground;
typedef struct { Object object; rush_wall def; } Wall;
typedef struct { Object object; rush_highlight def; } Highlight;
/* clang-format on */

typedef struct {
    Object object;
    rush_caster def;
    Vec2 turn;      /* a polygon's rotation, as (cos, sin) */
    Rect local;     /* the bounds, from the position */
    bool clockwise; /* a polygon's winding */
} Caster;

/* The ambient light, with the day cycle applied. */
typedef struct {
    Rgb ambient, highlight, shadow;
    Vec2 direction;
    double cap; /* on the peak of the lights that the sun manages */
} Daylight;

typedef enum {
    IMAGES,
    LIGHTS,
    DIRECTIONAL_LIGHTS,
    CASTERS,
    GROUNDS,
    WALLS,
    HIGHLIGHTS,
    POOL_COUNT
} PoolName;

struct rush_scene {
    rush_allocator allocator;
    Pool pools[POOL_COUNT];
    rush_camera camera;
    rush_options options;
    rush_sun sun;
    Daylight daylight;
    double time;
    int64_t texel_count;

    /* The most that any caster has had, which bounds how far away its shadow can start. */
    double tallest_caster, longest_throw;

    uint64_t revision;          /* counts the edits */
    uint64_t settings_revision; /* of the last that could change any pixel: options, sun, images */
    uint64_t boxes_revision;    /* of the last to any box caster */
};

/* NULL for a zeroed id. Objects keep their images alive. */
static inline const Image *image_of(const rush_scene *scene, rush_image_id id)
{
    return id.index ? pool_at(&scene->pools[IMAGES], id.index) : NULL;
}

static inline rush_pixel_rect source_of(const Image *image, rush_pixel_rect source)
{
    return source.width > 0 ? source : (rush_pixel_rect){0, 0, image->width, image->height};
}

/* Updates scene->daylight from the options and the sun. */
void rush_update_daylight(rush_scene *scene);

#endif
