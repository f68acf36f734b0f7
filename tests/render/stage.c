#include "stage.h"

#include <stdlib.h>

Stage stage;

static void strike_stage(void)
{
    rush_scene_destroy(stage.scene);
    stage.scene = NULL;
    EXPECT(stage.ledger.blocks == 0, "%ld blocks leaked", (long)stage.ledger.blocks);
}

void clear_stage(void)
{
    strike_stage();
    const rush_allocator allocator = allocator_of(&stage.ledger);
    ASSERT_OK(rush_scene_create(&allocator, &stage.scene));
    stage.options = rush_default_options();
    stage.width = stage.height = SIDE;
    aim_camera((Vec2){-0.5, -0.5}, 1);
}

TCase *staged_case(const char *name)
{
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, clear_stage, strike_stage);
    return tests;
}

Random stage_random_scene(int seed)
{
    clear_stage();
    Random random = {(uint64_t)seed};
    ASSERT_OK(random_scene(&random, stage.scene));
    stage.options = rush_get_options(stage.scene);
    return random;
}

void aim_camera(Vec2 corner, double scale)
{
    ASSERT_OK(rush_set_camera(stage.scene, &(rush_camera){.position = corner, .scale = scale}));
}

rush_light plain_light(double x, double y, double radius)
{
    rush_light light = rush_default_light();
    light.position = (Vec2){x, y};
    light.radius = radius;
    light.core = 0;
    return light;
}

static Vec2 size_of(Rect area) { return (Vec2){area.right - area.left, area.bottom - area.top}; }

rush_caster box_caster(Rect area)
{
    rush_caster caster = rush_default_caster(RUSH_CASTER_BOX);
    caster.position = (Vec2){area.left, area.top};
    caster.size = size_of(area);
    caster.shadows_itself = true;
    return caster;
}

rush_caster polygon_caster(const Vec2 *points, uint32_t count, bool closed)
{
    rush_caster caster = rush_default_caster(RUSH_CASTER_POLYGON);
    caster.polygon = (rush_polygon_shape){points, count, closed, 0};
    caster.shadows_itself = true;
    return caster;
}

rush_caster block_caster(rush_caster_kind kind, Rect area)
{
    static const uint8_t solid = 1;
    static Vec2 corners[4];
    corners[0] = (Vec2){area.left, area.top};
    corners[1] = (Vec2){area.right, area.top};
    corners[2] = (Vec2){area.right, area.bottom};
    corners[3] = (Vec2){area.left, area.bottom};
    if (kind == RUSH_CASTER_POLYGON) return polygon_caster(corners, 4, true);
    rush_caster caster = box_caster(area);
    caster.kind = kind;
    if (kind == RUSH_CASTER_TILES) caster.tiles = (rush_tiles_shape){&solid, 1, 1};
    return caster;
}

rush_wall wall_at(Rect area)
{
    rush_wall wall = rush_default_wall();
    wall.position = (Vec2){area.left, area.top};
    wall.size = size_of(area);
    return wall;
}

#define DEFINE_ADD(kind)                                                                           \
    rush_##kind##_id add_##kind(rush_##kind kind)                                                  \
    {                                                                                              \
        rush_##kind##_id id;                                                                       \
        ASSERT_OK(rush_add_##kind(stage.scene, &(kind), &id));                                     \
        return id;                                                                                 \
    }

DEFINE_ADD(light)
DEFINE_ADD(directional_light)
DEFINE_ADD(caster)
DEFINE_ADD(wall)
DEFINE_ADD(ground)
DEFINE_ADD(highlight)

rush_image_id add_image(const rush_colour *texels, int32_t width, int32_t height)
{
    const rush_image image = {texels, width, height, width * 4, RUSH_FORMAT_RGBA8, true};
    rush_image_id id;
    ASSERT_OK(rush_add_image(stage.scene, &image, &id));
    return id;
}

rush_renderer *new_renderer(rush_isa isa, int32_t threads)
{
    const rush_renderer_config config = {.isa = isa, .threads = threads};
    rush_renderer *renderer;
    ASSERT_OK(rush_renderer_create(stage.scene, &config, &renderer));
    return renderer;
}

rush_buffer buffer_of(Shot *shot, rush_format format)
{
    return (rush_buffer){shot->pixels, shot->width, shot->height, sizeof shot->pixels[0], format};
}

static rush_renderer *prepare(Shot *shot, rush_colour colour)
{
    ASSERT_OK(rush_set_options(stage.scene, &stage.options));
    shot->width = stage.width;
    shot->height = stage.height;
    shot->viewport = rush_get_viewport(stage.scene, stage.width, stage.height);
    FOR_EACH_PIXEL (x, y, *shot) shot->pixels[y][x] = colour;
    return new_renderer(RUSH_ISA_BEST, 1);
}

Shot shoot(rush_view view)
{
    Shot shot;
    rush_renderer *renderer = prepare(&shot, (rush_colour){90, 80, 70, 160});
    const rush_buffer target = buffer_of(&shot, RUSH_FORMAT_RGBA8);
    ASSERT_OK(rush_render(renderer, view, &target));
    rush_renderer_destroy(renderer);
    return shot;
}

Shot light_flat_picture(rush_colour colour)
{
    Shot shot;
    rush_renderer *renderer = prepare(&shot, colour);
    const rush_buffer picture = buffer_of(&shot, RUSH_FORMAT_RGBA8);
    ASSERT_OK(rush_light_picture(renderer, &picture));
    rush_renderer_destroy(renderer);
    return shot;
}

Vec2 centre_of(const Shot *shot, int32_t x, int32_t y)
{
    return rush_screen_to_world(shot->viewport, (Vec2){x + 0.5, y + 0.5});
}

void expect_pixel(const Shot *shot, int32_t x, int32_t y, const double rgba[4], int line)
{
    const rush_colour got = shot->pixels[y][x];
    EXPECT(max(max(fabs(got.r - rgba[0]), fabs(got.g - rgba[1])),
               max(fabs(got.b - rgba[2]), fabs(got.a - rgba[3]))) <= 2,
           "line %d: (%d, %d) is %d %d %d %d, not %.1f %.1f %.1f %.1f", line, x, y, got.r, got.g,
           got.b, got.a, rgba[0], rgba[1], rgba[2], rgba[3]);
}

int difference(rush_colour a, rush_colour b)
{
    return max_int(max_int(abs(a.r - b.r), abs(a.g - b.g)),
                   max_int(abs(a.b - b.b), abs(a.a - b.a)));
}

void expect_alike(const Shot *a, const Shot *b, int tolerance, int line)
{
    int32_t count = 0, worst = tolerance, worst_x = 0, worst_y = 0;
    FOR_EACH_PIXEL (x, y, *a) {
        const int apart = difference(a->pixels[y][x], b->pixels[y][x]);
        count += apart > tolerance;
        if (apart > worst) worst = apart, worst_x = x, worst_y = y;
    }
    EXPECT(count == 0, "line %d: %d pixels differ; the worst, (%d, %d), by %d", line, count,
           worst_x, worst_y, worst);
}
