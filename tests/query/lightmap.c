/* Queries agree with the rendered lightmap: to 2 levels, and in halos and penumbras to 8. */
#include "fixture.h"

#include <stdlib.h>

enum { SIDE = 160, PIXELS = SIDE * SIDE, SCENES = 150 };

typedef struct {
    rush_colour at[SIDE][SIDE];
} Picture;

/* A scene's light, as drawn and as asked for. */
typedef struct {
    Picture drawn, asked;
} Pair;

static rush_wall_id owners[SIDE][SIDE]; /* zeroed on the ground */
/* Where a wall on layer one stands in front of one on layer two, the lightmap is neither's. */
static bool on_layer_one[SIDE][SIDE], on_layer_two[SIDE][SIDE];

/* Leaves out what queries do not model, and makes walls solid so that each pixel has one owner. */
static void make_comparable(void)
{
    rush_options options = rush_get_options(scene);
    options.dither = options.shading.enabled = false;
    options.cell_size = options.bands = 0;
    options.lightmap_scale = 1;
    options.ground_everywhere = true;
    ASSERT_OK(rush_set_options(scene, &options));
    for (rush_wall_id id = {0}; rush_next_wall(scene, &id);) {
        rush_wall wall;
        ASSERT_OK(rush_get_wall(scene, id, &wall));
        wall.art.colour = (rush_optional_colour){true, {255, 255, 255, 255}};
        ASSERT_OK(rush_set_wall(scene, id, &wall));
    }
}

static void harden_shadows(void)
{
    rush_options options = rush_get_options(scene);
    options.soft_shadows = false;
    ASSERT_OK(rush_set_options(scene, &options));
    for (rush_light_id id = {0}; rush_next_light(scene, &id);) {
        rush_light light;
        ASSERT_OK(rush_get_light(scene, id, &light));
        light.source_radius = 0;
        ASSERT_OK(rush_set_light(scene, id, &light));
    }
}

static bool is_behind(const rush_wall *wall, rush_wall_id earlier)
{
    rush_wall other;
    if (rush_get_wall(scene, earlier, &other).code != RUSH_OK) return false;
    if (wall->z_index != other.z_index) return wall->z_index < other.z_index;
    return wall->position.y + wall->size.y < other.position.y + other.size.y;
}

static void claim(int32_t x, int32_t y, rush_wall_id id, const rush_wall *wall)
{
    const bool second = wall->layer == RUSH_WALL_LAYER_TWO;
    on_layer_two[y][x] |= second;
    if (owners[y][x].index && is_behind(wall, owners[y][x])) return;
    owners[y][x] = id;
    on_layer_one[y][x] = !second;
}

static void find_owners(rush_viewport viewport)
{
    memset(owners, 0, sizeof owners);
    memset(on_layer_two, 0, sizeof on_layer_two);
    for (rush_wall_id id = {0}; rush_next_wall(scene, &id);) {
        rush_wall wall;
        ASSERT_OK(rush_get_wall(scene, id, &wall));
        const rush_pixel_rect r = rush_covered_pixels(viewport, wall.position, wall.size);
        for (int32_t y = max_int(r.y, 0); wall.enabled && y < min_int(r.y + r.height, SIDE); y++)
            for (int32_t x = max_int(r.x, 0); x < min_int(r.x + r.width, SIDE); x++)
                claim(x, y, id, &wall);
    }
}

static void ask_surface(rush_viewport viewport, rush_wall_id wall, Picture *picture)
{
    static Vec2 points[PIXELS];
    static rush_rgb lights[PIXELS];
    static rush_colour *pixels[PIXELS];
    size_t count = 0;
    for (int32_t y = 0; y < SIDE; y++)
        for (int32_t x = 0; x < SIDE; x++) {
            if (owners[y][x].index != wall.index) continue;
            pixels[count] = &picture->at[y][x];
            points[count++] = rush_screen_to_world(viewport, (Vec2){x + 0.5, y + 0.5});
        }
    ASSERT_OK(rush_light_at_points(query, &(rush_surface){.wall = wall}, points, count, lights));
    for (size_t i = 0; i < count; i++)
        *pixels[i] =
            (rush_colour){(uint8_t)lroundf(lights[i].r * 255), (uint8_t)lroundf(lights[i].g * 255),
                          (uint8_t)lroundf(lights[i].b * 255), 255};
}

static void draw_and_ask(Pair *pair)
{
    rush_renderer *renderer;
    ASSERT_OK(rush_renderer_create(scene, NULL, &renderer));
    ASSERT_OK(rush_render(
        renderer, RUSH_VIEW_LIGHTMAP,
        &(rush_buffer){pair->drawn.at, SIDE, SIDE, sizeof pair->drawn.at[0], RUSH_FORMAT_RGBA8}));
    rush_renderer_destroy(renderer);

    const rush_viewport viewport = rush_get_viewport(scene, SIDE, SIDE);
    find_owners(viewport);
    rush_wall_id wall = {0};
    do ask_surface(viewport, wall, &pair->asked);
    while (rush_next_wall(scene, &wall));
}

static int32_t apart(rush_colour a, rush_colour b)
{
    return max_int(abs(a.r - b.r), max_int(abs(a.g - b.g), abs(a.b - b.b)));
}

/* Whether three pixels in a line are too far from a straight ramp for any smooth light. */
static bool kinks(rush_colour a, rush_colour b, rush_colour c)
{
    return max_int(abs(a.r + c.r - 2 * b.r),
                   max_int(abs(a.g + c.g - 2 * b.g), abs(a.b + c.b - 2 * b.b))) > 2;
}

static bool is_near_edge(const Picture *p, int32_t x, int32_t y)
{
    for (int32_t j = y - 1; j <= y + 1; j++)
        for (int32_t i = x - 1; i <= x + 1; i++)
            if (kinks(p->at[j][i - 1], p->at[j][i], p->at[j][i + 1]) ||
                kinks(p->at[j - 1][i], p->at[j][i], p->at[j + 1][i]))
                return true;
    return false;
}

/* Whether hardening the shadows changes anything within 2 pixels. */
static bool is_soft(const Pair *soft, const Pair *hard, int32_t x, int32_t y)
{
    for (int32_t j = y - 2; j <= y + 2; j++)
        for (int32_t i = x - 2; i <= x + 2; i++)
            if (apart(soft->drawn.at[j][i], hard->drawn.at[j][i]) > 0) return true;
    return false;
}

/* A wall shows the row of ground below its foot, and which row that is depends on the grid. So
 * where a shadow's edge runs along the foot, the lightmap lies between the answers for a foot that
 * is a pixel higher and a pixel lower. */
static bool suits_a_nearby_foot(rush_colour drawn, int32_t x, int32_t y, int32_t limit)
{
    const rush_surface surface = {.wall = owners[y][x]};
    rush_wall wall;
    if (rush_get_wall(scene, surface.wall, &wall).code != RUSH_OK) return false;
    const rush_viewport viewport = rush_get_viewport(scene, SIDE, SIDE);
    bool above[3] = {0}, below[3] = {0};
    for (int32_t halves = -2; halves <= 2; halves++) {
        rush_wall moved = wall;
        moved.foot.left += halves / (2 * viewport.scale);
        moved.foot.right += halves / (2 * viewport.scale);
        rush_rgb light;
        ASSERT_OK(rush_set_wall(scene, surface.wall, &moved));
        ASSERT_OK(rush_light_at(query, &surface,
                                rush_screen_to_world(viewport, (Vec2){x + 0.5, y + 0.5}), &light));
        const double over[3] = {light.r * 255.0 - drawn.r, light.g * 255.0 - drawn.g,
                                light.b * 255.0 - drawn.b};
        for (int c = 0; c < 3; c++) {
            above[c] |= over[c] >= -limit;
            below[c] |= over[c] <= limit;
        }
    }
    ASSERT_OK(rush_set_wall(scene, surface.wall, &wall));
    return above[0] && above[1] && above[2] && below[0] && below[1] && below[2];
}

/* `pair` is of the scene as it stands. Gives the number of pixels that only an edge excuses. */
static int32_t compare(const Pair *pair, const Pair *hardened, bool same_grid)
{
    int32_t excused = 0;
    for (int32_t y = 2; y < SIDE - 2; y++)
        for (int32_t x = 2; x < SIDE - 2; x++) {
            const int32_t error = apart(pair->drawn.at[y][x], pair->asked.at[y][x]);
            if (error <= 2 || (on_layer_one[y][x] && on_layer_two[y][x])) continue;
            const int32_t limit = is_soft(pair, hardened, x, y) ? 8 : 2;
            if (error <= limit) continue;
            excused++;
            if (is_near_edge(&pair->drawn, x, y) || is_near_edge(&pair->asked, x, y) ||
                (!same_grid && suits_a_nearby_foot(pair->drawn.at[y][x], x, y, limit)))
                continue;
            ck_abort_msg("%s: pixel (%d, %d), on wall %u, is out by %d",
                         pair == hardened ? "hardened" : "as made", x, y, owners[y][x].index,
                         error);
        }
    return excused;
}

static int32_t compare_hard_and_soft(int seed, bool same_grid)
{
    static Pair pairs[2];
    int32_t excused = 0;
    for (int soft = 0; soft < 2; soft++) {
        rush_query_destroy(query);
        rush_scene_destroy(scene);
        ASSERT_OK(rush_scene_create(NULL, &scene));
        ASSERT_OK(random_scene(&(Random){(uint64_t)seed}, scene));
        make_comparable();
        if (!soft) harden_shadows();
        rush_camera camera = rush_get_camera(scene);
        camera.pixel_snap |= same_grid;
        ASSERT_OK(rush_set_camera(scene, &camera));
        ASSERT_OK(rush_query_create(scene, &(rush_query_config){.scale = {same_grid, camera.scale}},
                                    &query));
        draw_and_ask(&pairs[soft]);
        excused = max_int(excused, compare(&pairs[soft], &pairs[0], same_grid));
    }
    return excused;
}

/* Here the query's pixels are the frame's, so nearly all anti-aliased edges match too. */
START_TEST(agrees_on_whole_pixels)
{
    ck_assert_int_lt(compare_hard_and_soft(_i, true), PIXELS / 100);
}

START_TEST(agrees_under_any_camera) { compare_hard_and_soft(_i, false); }

TCase *lightmap_cases(void)
{
    TCase *cases = case_with_fixture("lightmap");
    tcase_add_loop_test(cases, agrees_on_whole_pixels, 0, SCENES);
    tcase_add_loop_test(cases, agrees_under_any_camera, SCENES, 2 * SCENES);
    return cases;
}
