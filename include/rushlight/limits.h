/* A call that would pass one of these fails with RUSH_ERROR_LIMIT. */
#ifndef RUSHLIGHT_LIMITS_H
#define RUSHLIGHT_LIMITS_H

#define RUSH_MAX_SIDE 16384            /* pixels: each side of a buffer or an image */
#define RUSH_MAX_SCENE_TEXELS 67108864 /* of all of a scene's images; each takes 8 bytes */
#define RUSH_MAX_OBJECTS 1000000       /* of each kind in a scene */
#define RUSH_MAX_POINTS 100000         /* of one polygon */
#define RUSH_MAX_CELLS 16777216        /* of one tile grid */
#define RUSH_MAX_IGNORED 1024          /* casters that one light ignores */
#define RUSH_MAX_DAY_KEYS 48
#define RUSH_MAX_THREADS 256
#define RUSH_MAX_COORDINATE 1e10 /* world units: any position or length; also any other number */
#define RUSH_MIN_SCALE 1e-4      /* pixels a world unit */
#define RUSH_MAX_SCALE 1e4

#endif
