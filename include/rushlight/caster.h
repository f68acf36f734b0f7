/* Things that throw shadows. Lengths are in world units. scene.h describes the calls. */
#ifndef RUSHLIGHT_CASTER_H
#define RUSHLIGHT_CASTER_H

#include "scene.h"

/* The first three are hard casters: they hide what lies behind them, and their shadows join
 * without seams. The others lay down a picture of a shadow, and block nothing. */
typedef enum rush_caster_kind {
    RUSH_CASTER_BOX,
    RUSH_CASTER_POLYGON,
    RUSH_CASTER_TILES,
    RUSH_CASTER_SPRITE,
    RUSH_CASTER_ELLIPSE,
} rush_caster_kind;

/* Concave or not, in either winding. */
typedef struct rush_polygon_shape {
    const rush_vec2 *points; /* relative to the caster's position */
    uint32_t point_count;    /* at least 2 */
    bool closed;             /* default true; false makes it a line */
    double rotation;         /* about the caster's position */
} rush_polygon_shape;

typedef struct rush_tiles_shape {
    const uint8_t *cells; /* row by row; not 0 is solid; NULL starts with every cell empty */
    int32_t columns, rows;
} rush_tiles_shape;

/* A length that grows from `min` beside the light to `max` at its rim. */
typedef struct rush_throw {
    double min;
    rush_optional max; /* without it, the light's radius */
} rush_throw;

/* An image's alpha, laid on the ground pointing away from the light. */
typedef struct rush_sprite_shape {
    rush_vec2 anchor; /* where it stands, in fractions of the caster's size; default (0.5, 0.9) */
    rush_vec2 offset; /* the point of the image that lies there, in fractions; default (0.5, 0.9) */
    rush_throw length;      /* default 64 to 64 */
    rush_image_id image;    /* without one there is no shadow */
    rush_pixel_rect source; /* the part of the image to use; all of it if zeroed */
    bool flip_x, flip_y;
} rush_sprite_shape;

/* An upright ellipse of the caster's size, pushed away from the light. */
typedef struct rush_ellipse_shape {
    rush_vec2 anchor;    /* as a sprite's */
    rush_throw distance; /* default 5 to 20 */
    double opacity;      /* 0..1; default 1 */
} rush_ellipse_shape;

typedef struct rush_caster {
    rush_caster_kind kind;
    bool enabled;
    bool shadows_itself;  /* whether a hard caster's own area is in its shadow; default false */
    rush_vec2 position;   /* the top left corner, or a polygon's origin */
    rush_vec2 size;       /* default (64, 64); of one cell for tiles; unused by a polygon */
    rush_optional height; /* of a hard caster; without it, taller than any light */
    uint32_t category;    /* bits, tested against a light's caster_mask; default 1 */
    /* If set, it casts for this light alone, whatever the masks; for none once that is removed. */
    rush_light_id light;
    union { /* the one that `kind` names */
        rush_polygon_shape polygon;
        rush_tiles_shape tiles;
        rush_sprite_shape sprite;
        rush_ellipse_shape ellipse;
    };
} rush_caster;

RUSH_API rush_caster rush_default_caster(rush_caster_kind kind);
RUSH_API rush_status rush_add_caster(rush_scene *scene, const rush_caster *caster,
                                     rush_caster_id *id);
RUSH_API rush_status rush_set_caster(rush_scene *scene, rush_caster_id id,
                                     const rush_caster *caster);
RUSH_API rush_status rush_get_caster(const rush_scene *scene, rush_caster_id id,
                                     rush_caster *caster);
RUSH_API rush_status rush_move_caster(rush_scene *scene, rush_caster_id id, rush_vec2 position);
RUSH_API rush_status rush_remove_caster(rush_scene *scene, rush_caster_id id);
RUSH_API bool rush_next_caster(const rush_scene *scene, rush_caster_id *id);

/* Sets a polygon's rotation, without copying its points. */
RUSH_API rush_status rush_turn_polygon(rush_scene *scene, rush_caster_id id, double rotation);

/* Changes one cell of a tile grid. Only the lights near it are drawn again. */
RUSH_API rush_status rush_set_tile(rush_scene *scene, rush_caster_id id, int32_t column,
                                   int32_t row, bool solid);

#endif
