/* A renderer's public calls. */
#include "render/renderer.h"

#include "base/buffer.h"
#include "base/status.h"
#include "render/stages.h"

rush_renderer_config rush_default_renderer_config(void)
{
    return (rush_renderer_config){.threads = 1};
}

static rush_status hire_workers(rush_renderer *renderer)
{
    const rush_allocator *allocator = &renderer->scene->allocator;
    rush_renderer_config *config = &renderer->config;
    renderer->workers = rush_allocate_zeroed(allocator, (size_t)config->threads, sizeof(Worker));
    if (!renderer->workers) return out_of_memory();

    for (Worker *worker = renderer->workers; worker < renderer->workers + config->threads;
         worker++) {
        worker->kernels = kernels_for(config->isa);
        worker->visibility = worker->visibilities;
        worker->kernels.layers->fill(&worker->ones, WHOLE_TILE, ONE);
    }
    renderer->screen = renderer->cells =
        (Frame){.scene = renderer->scene, .kernels = &renderer->workers->kernels};
    if (config->threads == 1 || config->parallel_for) return success();
    TRY(rush_crew_start(allocator, config->threads - 1, &renderer->crew));
    config->parallel_for = rush_crew_run;
    config->parallel_for_user = renderer->crew;
    return success();
}

rush_status rush_renderer_create(const rush_scene *scene, const rush_renderer_config *config,
                                 rush_renderer **renderer)
{
    REQUIRE(scene);
    REQUIRE(renderer);
    rush_renderer_config chosen = config ? *config : rush_default_renderer_config();
    rush_status status = rush_choose_isa(chosen.isa, &chosen.isa);
    rush_check_count(&status, "threads", chosen.threads, 1, RUSH_MAX_THREADS);
    TRY(status);

    rush_renderer *made = rush_allocate_zeroed(&scene->allocator, 1, sizeof *made);
    if (!made) return out_of_memory();
    made->scene = scene;
    made->config = chosen;
    status = hire_workers(made);
    if (status.code == RUSH_OK)
        *renderer = made;
    else
        rush_renderer_destroy(made);
    return status;
}

void rush_renderer_destroy(rush_renderer *renderer)
{
    if (!renderer) return;
    const rush_allocator *allocator = &renderer->scene->allocator;
    rush_crew_stop(allocator, renderer->crew);
    for (int32_t i = 0; renderer->workers && i < renderer->config.threads; i++) {
        Worker *worker = &renderer->workers[i];
        rush_release(allocator, worker->pieces.items);
        rush_release(allocator, worker->shares.items);
        rush_builder_release(allocator, &worker->builder);
        rush_search_release(allocator, &worker->search);
        rush_arena_release(allocator, &worker->neighbours);
        rush_arena_release(allocator, &worker->arena);
        rush_arena_release(allocator, &worker->last_arena);
    }
    rush_release(allocator, renderer->workers);
    rush_release(allocator, renderer->recall.items);
    rush_frame_release(allocator, &renderer->screen);
    rush_frame_release(allocator, &renderer->cells);
    rush_cache_release(allocator, &renderer->cache);
    rush_release(allocator, renderer);
}

/* False when out of memory. */
static bool draw_cells(rush_renderer *renderer, rush_viewport screen, const Output *output)
{
    int32_t width = output->target->width, height = output->target->height;
    const rush_viewport viewport = rush_cell_viewport(renderer->scene, screen, &width, &height);
    return rush_lay_out_frame(&renderer->cells, viewport, width, height) &&
           rush_gather_frame(renderer, &renderer->cells, true, false) &&
           rush_plan_tiles(&renderer->cache, &renderer->cells, output->blue_first, true) &&
           rush_draw_frame(renderer, &renderer->cells,
                           &(Output){.blue_first = output->blue_first, .cache = &renderer->cache});
}

static rush_status render(rush_renderer *renderer, rush_view view, bool in_place,
                          const rush_buffer *target)
{
    if (target->width == 0 || target->height == 0) return success();
    const rush_scene *scene = renderer->scene;
    const rush_viewport viewport = rush_get_viewport(scene, target->width, target->height);
    const bool has_lightmap = view == RUSH_VIEW_FINAL || view == RUSH_VIEW_LIGHTMAP;
    const bool has_cells = has_lightmap && scene->options.cell_size * viewport.scale > 1;
    const bool has_lamps = has_lightmap
                               ? !has_cells
                               : view >= RUSH_VIEW_GROUND_LIGHT && view <= RUSH_VIEW_WALL_LIGHT_2;
    const bool blue_first = in_place
                                ? has_blue_first(target->format)
                                : view == RUSH_VIEW_LIGHTMAP && target->format == RUSH_FORMAT_BGRA8;
    const Output output = {
        target, view, in_place, blue_first, &renderer->cache, has_cells ? &renderer->cells : NULL};

    Frame *screen = &renderer->screen;
    if (has_cells && !draw_cells(renderer, viewport, &output)) return out_of_memory();
    if (!rush_lay_out_frame(screen, viewport, target->width, target->height) ||
        !rush_gather_frame(renderer, screen, has_lamps, view == RUSH_VIEW_FINAL))
        return out_of_memory();
    if (has_lightmap && !has_cells && !rush_plan_tiles(&renderer->cache, screen, blue_first, false))
        return out_of_memory();
    return rush_draw_frame(renderer, screen, &output) ? success() : out_of_memory();
}

rush_status rush_check_picture(const rush_buffer *picture)
{
    REQUIRE(picture);
    if (picture->format == RUSH_FORMAT_A8)
        return rush_fail(RUSH_ERROR_ARGUMENT, "format", "is A8, but a picture needs colour");
    return rush_check_buffer(picture);
}

rush_status rush_light_picture(rush_renderer *renderer, const rush_buffer *picture)
{
    REQUIRE(renderer);
    TRY(rush_check_picture(picture));
    return render(renderer, RUSH_VIEW_FINAL, true, picture);
}

rush_status rush_render(rush_renderer *renderer, rush_view view, const rush_buffer *target)
{
    REQUIRE(renderer);
    REQUIRE(target);
    rush_status status = rush_check_buffer(target);
    rush_check_choice(&status, "view", view, RUSH_VIEW_SPECULAR);
    TRY(status);
    return render(renderer, view, false, target);
}
