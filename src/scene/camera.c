#include "base/status.h"
#include "scene/grid.h"
#include "scene/scene.h"

rush_camera rush_default_camera(void) { return (rush_camera){.scale = 1}; }

rush_status rush_set_camera(rush_scene *scene, const rush_camera *camera)
{
    REQUIRE(scene);
    REQUIRE(camera);
    rush_status status = success();
    rush_check_point(&status, "position", camera->position);
    rush_check_point(&status, "anchor", camera->anchor);
    rush_check_range(&status, "scale", camera->scale, RUSH_MIN_SCALE, RUSH_MAX_SCALE);
    if (status.code == RUSH_OK) scene->camera = *camera;
    return status;
}

rush_camera rush_get_camera(const rush_scene *scene)
{
    return scene ? scene->camera : rush_default_camera();
}

rush_viewport rush_get_viewport(const rush_scene *scene, int32_t width, int32_t height)
{
    /* Rounding the origin makes scrolling by whole pixels exact, so that tiles can be reused. */
    const rush_camera camera = rush_get_camera(scene);
    const double steps = camera.pixel_snap ? 1 : 256;
    const Vec2 exact = minus(times(camera.position, camera.scale),
                             (Vec2){camera.anchor.x * width, camera.anchor.y * height});
    return (rush_viewport){
        {ceil(exact.x * steps - 0.5) / steps, ceil(exact.y * steps - 0.5) / steps}, camera.scale};
}

rush_vec2 rush_world_to_screen(rush_viewport viewport, rush_vec2 world)
{
    return minus(times(world, viewport.scale), viewport.origin);
}

rush_vec2 rush_screen_to_world(rush_viewport viewport, rush_vec2 screen)
{
    return (Vec2){(screen.x + viewport.origin.x) / viewport.scale,
                  (screen.y + viewport.origin.y) / viewport.scale};
}

rush_pixel_rect rush_covered_pixels(rush_viewport viewport, rush_vec2 position, rush_vec2 size)
{
    const PixelGrid grid = grid_of(viewport);
    const Box box = box_from(snap_rect(rect_to_grid(grid, rect_at(position, size))),
                             minus(viewport.origin, grid.phase));
    return (rush_pixel_rect){box.left, box.top, max_int(box.right - box.left, 0),
                             max_int(box.bottom - box.top, 0)};
}
