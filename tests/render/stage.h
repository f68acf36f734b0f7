/* A scene for each test, and short ways to furnish it and to look at it. */
#ifndef RUSH_TESTS_STAGE_H
#define RUSH_TESTS_STAGE_H

#include "base/geometry.h"
#include "base/memory.h"
#include "support/ledger.h"
#include "support/random_scene.h"
#include "support/support.h"

enum { SIDE = 256 };

typedef struct {
    Ledger ledger; /* the scene's allocator */
    rush_scene *scene;
    rush_options options;  /* each shot sets these */
    int32_t width, height; /* of shots; at most SIDE */
} Stage;

extern Stage stage;

static const rush_colour BLACK = {0, 0, 0, 255}, WHITE = {255, 255, 255, 255};

/* Its tests start with an empty stage, on which pixel (x, y) has its centre at the world's (x, y).
 * They fail if the library leaks. */
TCase *staged_case(const char *name);
void clear_stage(void);

/* Clears the stage for a random scene, and gives the generator to go on with. */
Random stage_random_scene(int seed);

/* `corner` is at the frame's top left. */
void aim_camera(Vec2 corner, double scale);

/* White, with no core: it gives 1 - distance / radius. */
rush_light plain_light(double x, double y, double radius);

/* These shadow themselves. */
rush_caster box_caster(Rect area);
rush_caster polygon_caster(const Vec2 *points, uint32_t count, bool closed);

/* The same area as any kind of hard caster. Its arrays last until the next call. */
rush_caster block_caster(rush_caster_kind kind, Rect area);
rush_wall wall_at(Rect area);

rush_light_id add_light(rush_light light);
rush_directional_light_id add_directional_light(rush_directional_light light);
rush_caster_id add_caster(rush_caster caster);
rush_wall_id add_wall(rush_wall wall);
rush_ground_id add_ground(rush_ground ground);
rush_highlight_id add_highlight(rush_highlight highlight);
rush_image_id add_image(const rush_colour *texels, int32_t width, int32_t height);

/* Runs the statements on each object of a kind, as `def`, and stores it again. */
#define EDIT_EACH(kind, ...)                                                                       \
    for (rush_##kind##_id id = {0}; rush_next_##kind(stage.scene, &id);) {                         \
        rush_##kind def;                                                                           \
        ASSERT_OK(rush_get_##kind(stage.scene, id, &def));                                         \
        __VA_ARGS__;                                                                               \
        ASSERT_OK(rush_set_##kind(stage.scene, id, &def));                                         \
    }

rush_renderer *new_renderer(rush_isa isa, int32_t threads);

/* A frame, premultiplied. */
typedef struct {
    int32_t width, height;
    rush_viewport viewport;
    rush_colour pixels[SIDE][SIDE];
} Shot;

rush_buffer buffer_of(Shot *shot, rush_format format);

/* Each of these makes a renderer for the one frame. */
Shot shoot(rush_view view);
Shot light_flat_picture(rush_colour colour);

/* The world point at a pixel's centre. */
Vec2 centre_of(const Shot *shot, int32_t x, int32_t y);

#define FOR_EACH_PIXEL(x, y, shot)                                                                 \
    for (int32_t y = 0; (y) < (shot).height; (y)++)                                                \
        for (int32_t x = 0; (x) < (shot).width; (x)++)

/* Levels are 0..255, and may be out by 2. */
#define EXPECT_PIXEL(shot, x, y, ...)                                                              \
    expect_pixel(&(shot), x, y, (const double[4]){__VA_ARGS__}, __LINE__)
#define EXPECT_GREY(shot, x, y, level) EXPECT_PIXEL(shot, x, y, level, level, level, 255)
#define EXPECT_ALIKE(a, b, tolerance) expect_alike(&(a), &(b), tolerance, __LINE__)

void expect_pixel(const Shot *shot, int32_t x, int32_t y, const double rgba[4], int line);
void expect_alike(const Shot *a, const Shot *b, int tolerance, int line);

/* The most by which two colours' channels differ. */
int difference(rush_colour a, rush_colour b);

#endif
