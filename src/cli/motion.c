#include "motion.h"

#include <math.h>
#include <stdlib.h>

typedef struct Walker {
    rush_light_id id;
    rush_vec2 home;
} Walker;

enum { PERIOD = 8 };

static bool shines(const rush_light *light) { return light->enabled && !light->view_cone; }

static bool is_on_screen(const rush_light *light, rush_viewport viewport, MotionStyle style)
{
    const rush_vec2 at = rush_world_to_screen(viewport, light->position);
    return shines(light) && at.x >= 0 && at.x < style.width && at.y >= 0 && at.y < style.height;
}

rush_status start_motion(rush_scene *scene, MotionStyle style, Motion *motion)
{
    size_t count = 0;
    for (rush_light_id id = {0}; rush_next_light(scene, &id);) count++;
    *motion = (Motion){.scene = scene,
                       .camera = rush_get_camera(scene),
                       .subpixel = style.subpixel,
                       .walkers = calloc(count + 1, sizeof(Walker))};
    if (!motion->walkers) return (rush_status){RUSH_ERROR_MEMORY, NULL, "out of memory"};

    const rush_viewport viewport = rush_get_viewport(scene, style.width, style.height);
    for (rush_light_id id = {0};
         motion->walker_count != style.moving && rush_next_light(scene, &id);) {
        rush_light light;
        rush_get_light(scene, id, &light);
        if (style.moving == ALL_LIGHTS || is_on_screen(&light, viewport, style))
            motion->walkers[motion->walker_count++] = (Walker){id, light.position};
    }
    return (rush_status){RUSH_OK, NULL, ""};
}

/* Multiples of two irrational numbers, less their whole parts. */
static rush_vec2 fractions(const Motion *motion, int32_t frame, double x, double y)
{
    return motion->subpixel ? (rush_vec2){fmod(frame * x, 1), fmod(frame * y, 1)} : (rush_vec2){0};
}

rush_status apply_motion(void *user, int32_t frame)
{
    static const rush_vec2 loop[PERIOD] = {{0, 0}, {1, 0}, {2, 0}, {2, 1},
                                           {2, 2}, {1, 2}, {0, 2}, {0, 1}};
    const Motion *motion = user;
    const double pixel = 1 / motion->camera.scale;
    const rush_vec2 drift = fractions(motion, frame, sqrt(2) - 1, sqrt(3) - 1);
    for (int32_t i = 0; i < motion->walker_count; i++) {
        const Walker *walker = &motion->walkers[i];
        const rush_vec2 from = loop[i % PERIOD], to = loop[(frame + i) % PERIOD];
        const rush_vec2 position = {walker->home.x + (to.x - from.x + drift.x) * pixel,
                                    walker->home.y + (to.y - from.y + drift.y) * pixel};
        const rush_status status = rush_move_light(motion->scene, walker->id, position);
        if (status.code != RUSH_OK) return status;
    }
    const int swing = PERIOD / 2 - abs(frame % PERIOD - PERIOD / 2);
    const rush_vec2 shake = fractions(motion, frame, sqrt(5) - 2, sqrt(7) - 2);
    rush_camera camera = motion->camera;
    camera.position.x += (swing + shake.x) * pixel;
    camera.position.y += shake.y * pixel;
    return rush_set_camera(motion->scene, &camera);
}

void end_motion(Motion *motion)
{
    if (motion->walkers) apply_motion(motion, 0);
    free(motion->walkers);
    *motion = (Motion){0};
}

static double disc_pixels(rush_vec2 centre, rush_vec2 radii, int32_t width, int32_t height)
{
    double area = 0;
    const int32_t top = (int32_t)fmin(fmax(centre.y - radii.y, 0), height);
    for (int32_t y = top; y < height && y < centre.y + radii.y; y++) {
        const double rise = (y + 0.5 - centre.y) / radii.y;
        const double half = radii.x * sqrt(fmax(1 - rise * rise, 0));
        area += fmax(fmin(centre.x + half, width) - fmax(centre.x - half, 0), 0);
    }
    return area;
}

double count_disc_pixels(const rush_scene *scene, int32_t width, int32_t height)
{
    const rush_viewport viewport = rush_get_viewport(scene, width, height);
    const double aspect = rush_get_options(scene).ground_aspect;
    double area = 0;
    for (rush_light_id id = {0}; rush_next_light(scene, &id);) {
        rush_light light;
        rush_get_light(scene, id, &light);
        const double radius = light.radius * viewport.scale;
        if (shines(&light) && radius > 0)
            area += disc_pixels(rush_world_to_screen(viewport, light.position),
                                (rush_vec2){radius, radius * aspect}, width, height);
    }
    return area;
}
