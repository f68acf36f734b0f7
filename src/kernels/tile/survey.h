/* Sorting a lamp's tiles, a vector of them at a time, by what drawing each will take.
 *
 * Deciding this ahead leaves the loop over a tile's lamps with only integers to branch on, so the
 * CPU can run on to the next lamp while its vector units are still busy with this one. */
#ifndef RUSH_KERNELS_SURVEY_H
#define RUSH_KERNELS_SURVEY_H

#include "kernels/tile/glow.h"
#include "kernels/tile/shade.h"

/* One lamp on one tile: flags, above six counts of GLOW_ROWS samples in four bits each. It is 0 if
 * the lamp misses the tile. */
typedef uint32_t Visit;

typedef enum {
    VISIT_LEFT = 0,
    VISIT_TOP = 4,
    VISIT_RIGHT = 8,
    VISIT_BOTTOM = 12,
    VISIT_SHARP_TOP = 16,
    VISIT_SHARP_BOTTOM = 20
} VisitField;

enum {
    VISIT_SMOOTH = 1 << 24, /* knots are enough for the glow */
    VISIT_CONE_EDGE = 1 << 25,
    VISIT_HIDDEN = 1 << 26,
    VISIT_WEDGES = 1 << 27,       /* some touch it */
    VISIT_OTHER_SHAPES = 1 << 28, /* some may */
    VISIT_UNMAPPED = 1 << 29,     /* it is beyond the glow's mapped_radius */
};

static inline int32_t visit_field(Visit visit, VisitField field)
{
    return (int32_t)(visit >> field & 15) * GLOW_ROWS;
}

/* The samples that the lamp's disc may reach. */
static inline Box visit_area(Visit visit)
{
    return (Box){visit_field(visit, VISIT_LEFT), visit_field(visit, VISIT_TOP),
                 visit_field(visit, VISIT_RIGHT), visit_field(visit, VISIT_BOTTOM)};
}

/* A block of tiles, numbered row by row. Tile (column, row) has the window moved by that many
 * pitches; (0, 0) is chosen by the lamp, so that rounding does not depend on the block. */
typedef struct {
    Window window;
    float pitch, row_pitch;
    int32_t first_column, first_row, columns, count;
    Visit *visits;
} Survey;

typedef struct {
    /* Sets the visits. The window is a glow window. */
    void (*survey_glow)(const Survey *survey, const LightShape *shape, float reach);
    /* Adds the shadows' flags. `halo` may be NULL. */
    void (*survey_shadows)(const Survey *survey, const Shadows *shadows, const Halo *halo);
} SurveyKernels;

KERNEL_FAMILY(SurveyKernels, survey_kernels)

#endif
