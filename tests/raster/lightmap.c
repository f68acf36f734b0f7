/* lighting-2d's passes, made with the canvas operations, give the renderer's frame. */
#include "cases.h"
#include "sheet.h"

#include <rushlight/rushlight.h>

enum { WIDTH = 240, HEIGHT = 170, LIGHT_COUNT = 2 };

static const rush_rect FRAME = {0, 0, WIDTH, HEIGHT}, GROUND = {8, 6, 220, 155};
static const rush_rect WALL = {100, 50, 50, 40}, BOX = {45, 60, 20, 14}, FIGURE = {178, 60, 24, 12};
static const rush_colour AMBIENT = {30, 34, 60, 255}, BLACK = {0, 0, 0, 255};
static const double CORE = 0.2, THROW = 9, OPACITY = 0.6, WALL_OFFSET = -30;

/* Both are in front of the wall, and below and to the right of the box. */
static const struct {
    rush_circle disc;
    rush_colour colour;
} LIGHTS[LIGHT_COUNT] = {{{{90.3, 110.6}, 120}, {255, 190, 110, 255}},
                         {{{170, 125.2}, 140}, {70, 140, 255, 200}}};

static Vec2 corner_of(rush_rect r) { return (Vec2){r.x, r.y}; }
static Vec2 size_of(rush_rect r) { return (Vec2){r.width, r.height}; }

static void add_casters(rush_scene *scene)
{
    rush_caster box = rush_default_caster(RUSH_CASTER_BOX),
                figure = rush_default_caster(RUSH_CASTER_ELLIPSE);
    box.position = corner_of(BOX);
    box.size = size_of(BOX);
    box.shadows_itself = true;
    figure.position = corner_of(FIGURE);
    figure.size = size_of(FIGURE);
    figure.ellipse = (rush_ellipse_shape){{0.5, 0.5}, {THROW, {true, THROW}}, OPACITY};
    ASSERT_OK(rush_add_caster(scene, &box, NULL));
    ASSERT_OK(rush_add_caster(scene, &figure, NULL));
}

static rush_scene *make_scene(void)
{
    rush_scene *scene;
    ASSERT_OK(rush_scene_create(NULL, &scene));
    rush_options options = rush_default_options();
    options.ambient.colour = AMBIENT;
    options.ground_everywhere = false;
    options.scene_blend = RUSH_SCENE_BLEND_CANVAS;
    options.wall_shadows = RUSH_WALL_SHADOWS_RAYS;
    options.wall_offset = WALL_OFFSET;
    ASSERT_OK(rush_set_options(scene, &options));

    rush_ground ground = rush_default_ground();
    ground.position = corner_of(GROUND);
    ground.size = size_of(GROUND);
    ASSERT_OK(rush_add_ground(scene, &ground, NULL));
    rush_wall wall = rush_default_wall();
    wall.position = corner_of(WALL);
    wall.size = size_of(WALL);
    ASSERT_OK(rush_add_wall(scene, &wall, NULL));
    for (int i = 0; i < LIGHT_COUNT; i++) {
        rush_light light = rush_default_light();
        light.position = LIGHTS[i].disc.centre;
        light.radius = LIGHTS[i].disc.radius;
        light.core = CORE;
        light.colour = LIGHTS[i].colour;
        ASSERT_OK(rush_add_light(scene, &light, NULL));
    }
    add_casters(scene);
    return scene;
}

static void fill(const Sheet *sheet, rush_operation operation, rush_colour colour, rush_rect rect)
{
    ASSERT_OK(rush_canvas_set_operation(sheet->canvas, operation));
    ASSERT_OK(rush_canvas_set_colour(sheet->canvas, colour));
    ASSERT_OK(rush_fill_rect(sheet->canvas, rect));
}

static void composite(const Sheet *target, rush_operation operation, const Sheet *source)
{
    ASSERT_OK(rush_canvas_set_operation(target->canvas, operation));
    ASSERT_OK(rush_draw_image(target->canvas, &source->buffer, NULL, FRAME, RUSH_FILTER_NEAREST));
}

static void draw_box_shadow(rush_canvas *canvas, Vec2 light)
{
    const Vec2 left = {BOX.x, BOX.y + BOX.height}, right = {BOX.x + BOX.width, BOX.y};
    const Vec2 shadow[] = {left,
                           {right.x, left.y},
                           right,
                           along(right, minus(right, light), 50),
                           along(left, minus(left, light), 50)};
    ASSERT_OK(rush_canvas_set_colour(canvas, BLACK));
    ASSERT_OK(rush_fill_polygon(canvas, &(rush_contour){shadow, 5}, 1, RUSH_FILL_NONZERO));
}

static void draw_shadows(rush_canvas *canvas, Vec2 light)
{
    draw_box_shadow(canvas, light);
    const Vec2 radii = times(size_of(FIGURE), 0.5), foot = plus(corner_of(FIGURE), radii);
    ASSERT_OK(rush_canvas_set_alpha(canvas, OPACITY));
    ASSERT_OK(rush_fill_ellipse(canvas, along(foot, unit(minus(foot, light)), THROW), radii));
    ASSERT_OK(rush_canvas_set_alpha(canvas, 1));
}

static void draw_light(const Sheet *glow, int i, bool on_ground)
{
    const Vec2 centre = plus(LIGHTS[i].disc.centre, (Vec2){0, on_ground ? 0 : WALL_OFFSET});
    const double radius = LIGHTS[i].disc.radius;
    const rush_stop stops[] = {{0, LIGHTS[i].colour}, {1, BLACK}};
    fill(glow, RUSH_OP_SOURCE_OVER, BLACK, FRAME);
    ASSERT_OK(rush_canvas_set_gradient(
        glow->canvas, &(rush_gradient){{centre, CORE * radius}, {centre, radius}, stops, 2}));
    ASSERT_OK(rush_fill_rect(glow->canvas, FRAME));
    if (on_ground) draw_shadows(glow->canvas, centre);
}

static void add_layer(const Sheet *lightmap, bool is_ground)
{
    const Sheet layer = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_RGBA8),
                glow = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_RGBA8);
    const Sheet mask = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_A8);
    fill(&layer, RUSH_OP_SOURCE_OVER, AMBIENT, FRAME);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        draw_light(&glow, i, is_ground);
        composite(&layer, RUSH_OP_SCREEN, &glow);
    }
    fill(&mask, RUSH_OP_SOURCE_OVER, BLACK, is_ground ? GROUND : WALL);
    if (is_ground) fill(&mask, RUSH_OP_DESTINATION_OUT, BLACK, WALL);
    composite(&layer, RUSH_OP_DESTINATION_ATOP, &mask);
    composite(lightmap, RUSH_OP_SOURCE_OVER, &layer);
    release_sheet(&layer);
    release_sheet(&glow);
    release_sheet(&mask);
}

/* On a ray, a polygon covers a pixel by area and the renderer by distance, up to 0.043 apart.
 * Anywhere else there is only the rounding of each pass. */
static void find_tolerances(const Sheet *tolerances)
{
    memset(tolerances->bytes, 2, tolerances->size);
    for (int i = 0; i < LIGHT_COUNT; i++) {
        const Sheet shadow = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_A8);
        draw_box_shadow(shadow.canvas, LIGHTS[i].disc.centre);
        for (size_t p = 0; p < shadow.size; p++)
            if (shadow.bytes[p] % 255 != 0) tolerances->bytes[p] = 2 + 11;
        release_sheet(&shadow);
    }
}

START_TEST(passes_give_the_renderers_frame)
{
    Sheet pictures[2];
    for (int i = 0; i < 2; i++) {
        pictures[i] = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_RGBA8);
        fill_sheet(&pictures[i], &(Random){1});
    }
    const Sheet lightmap = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_RGBA8);
    add_layer(&lightmap, true);
    add_layer(&lightmap, false);
    composite(&pictures[0], RUSH_OP_MULTIPLY, &lightmap);

    rush_scene *scene = make_scene();
    rush_renderer *renderer;
    ASSERT_OK(rush_renderer_create(scene, NULL, &renderer));
    ASSERT_OK(rush_light_picture(renderer, &pictures[1].buffer));
    const Sheet tolerances = new_sheet(WIDTH, HEIGHT, RUSH_FORMAT_A8);
    find_tolerances(&tolerances);
    FOR_EACH_PIXEL (x, y, lightmap)
        for (int i = 0; i < 4; i++)
            expect_near(pixel_at(&pictures[0].buffer, x, y)[i],
                        pixel_at(&pictures[1].buffer, x, y)[i], *pixel_at(&tolerances.buffer, x, y),
                        x, y);

    rush_renderer_destroy(renderer);
    rush_scene_destroy(scene);
    release_sheet(&lightmap);
    release_sheet(&tolerances);
    release_sheet(&pictures[0]);
    release_sheet(&pictures[1]);
}
END_TEST

TCase *lightmap_cases(void)
{
    TCase *cases = tcase_create("lightmap");
    tcase_add_test(cases, passes_give_the_renderers_frame);
    return cases;
}
