/* A frame's three stages: gather what is visible, cast its shadows, and draw its tiles. Only the
 * first two allocate, so a failure leaves the target as it was. */
#include "render/renderer.h"

#include "base/buffer.h"
#include "base/status.h"
#include "render/output.h"

#include <stdatomic.h>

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

/* One stage of one frame, shared between the workers. */
typedef struct {
    rush_renderer *renderer;
    Frame *frame;
    const Output *output;
    atomic_int next_row;
} Stage;

static void run(Stage *stage, void (*task)(void *stage, int32_t worker))
{
    const rush_renderer_config *config = &stage->renderer->config;
    if (config->threads == 1)
        task(stage, 0);
    else
        config->parallel_for(config->parallel_for_user, config->threads, task, stage);
}

static bool needs_shadows(const Frame *frame, const Source *source)
{
    if (source->near.caster_count == 0) return false;
    const Box tiles = box_overlap(source->tiles, frame->shown);
    const bool cached = !(source->lamp.light && source->lamp.light->def.view_cone);
    for (int32_t row = tiles.top; row < tiles.bottom; row++)
        for (int32_t column = tiles.left; column < tiles.right; column++)
            if (!cached || tile_at(frame, column, row)->plan != REUSE) return true;
    return false;
}

/* Each worker always takes the same lamps, so that its arena soon has room enough. */
static void cast_shadows(void *context, int32_t index)
{
    const Stage *stage = context;
    const Frame *frame = stage->frame;
    Worker *worker = &stage->renderer->workers[index];
    worker->builder.cropped = true;
    worker->builder.wanted = world_in_frame(frame, 0);
    const uint64_t count = frame->sources.count,
                   workers = (uint64_t)stage->renderer->config.threads;
    for (uint64_t i = count * index / workers; i < count * (index + 1) / workers && !worker->failed;
         i++) {
        Source *source = &frame->sources.items[i];
        if (!needs_shadows(frame, source)) continue;
        const LampShadows *last = rush_recall_shadows(&stage->renderer->recall, frame, source);
        source->shadows = last ? rush_copy_shadows(&frame->scene->allocator, last, &worker->arena)
                               : rush_cast_shadows(&worker->builder, frame->scene, frame->grid,
                                                   &source->lamp, &source->near, &worker->arena);
        worker->failed = !source->shadows;
        if (source->shadows) rush_survey_shadows(frame, source);
    }
}

static void draw_tiles(void *context, int32_t index)
{
    Stage *stage = context;
    const Frame *frame = stage->frame;
    Worker *worker = &stage->renderer->workers[index];
    worker->frame = frame;
    worker->group = NULL;
    const int32_t group = frame->group;
    for (int32_t top; (top = atomic_fetch_add_explicit(&stage->next_row, group,
                                                       memory_order_relaxed)) < frame->rows;)
        for (int32_t left = 0; left < frame->columns; left += group) {
            const Box tiles =
                box_overlap((Box){left, top, left + group, top + group}, frame->shown);
            for (worker->row = tiles.top; worker->row < tiles.bottom; worker->row++)
                for (worker->column = tiles.left; worker->column < tiles.right; worker->column++) {
                    worker->tile = tile_at(frame, worker->column, worker->row);
                    rush_output_tile(worker, stage->output);
                }
        }
}

/* False when out of memory, as are the next two. */
static bool make_shadows(Stage *stage)
{
    rush_renderer *renderer = stage->renderer;
    Worker *const workers = renderer->workers, *const end = workers + renderer->config.threads;
    for (Worker *worker = workers; worker < end; worker++) {
        const Arena older = worker->last_arena;
        worker->last_arena = worker->arena;
        worker->arena = older;
        rush_arena_reset(&worker->arena);
        worker->failed = false;
    }
    if (stage->frame->has_casters) run(stage, cast_shadows);
    bool failed = !rush_remember_shadows(&renderer->recall, stage->frame);
    for (const Worker *worker = workers; worker < end; worker++) failed |= worker->failed;
    return !failed;
}

static bool draw_frame(rush_renderer *renderer, Frame *frame, const Output *output)
{
    const rush_allocator *allocator = &renderer->scene->allocator;
    for (Worker *worker = renderer->workers; worker < renderer->workers + renderer->config.threads;
         worker++) {
        worker->pieces.count = 0;
        if (!RESERVE(allocator, worker->pieces, frame->most_walls) ||
            !RESERVE(allocator, worker->shares, frame->most_walls))
            return false;
    }
    Stage stage = {.renderer = renderer, .frame = frame, .output = output};
    if (!make_shadows(&stage)) return false;
    run(&stage, draw_tiles);
    return true;
}

static bool draw_cells(rush_renderer *renderer, rush_viewport screen, const Output *output)
{
    int32_t width = output->target->width, height = output->target->height;
    const rush_viewport viewport = rush_cell_viewport(renderer->scene, screen, &width, &height);
    return rush_gather_frame(&renderer->cells, viewport, width, height,
                             GATHER_RECEIVERS | GATHER_LAMPS) &&
           rush_plan_tiles(&renderer->cache, &renderer->cells, output->blue_first, true) &&
           draw_frame(renderer, &renderer->cells,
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
    const uint32_t gather = GATHER_RECEIVERS | (has_lamps ? GATHER_LAMPS : 0) |
                            (view == RUSH_VIEW_FINAL ? GATHER_OVERLAYS : 0);

    Frame *screen = &renderer->screen;
    if (has_cells && !draw_cells(renderer, viewport, &output)) return out_of_memory();
    if (!rush_gather_frame(screen, viewport, target->width, target->height, gather))
        return out_of_memory();
    if (has_lightmap && !has_cells && !rush_plan_tiles(&renderer->cache, screen, blue_first, false))
        return out_of_memory();
    return draw_frame(renderer, screen, &output) ? success() : out_of_memory();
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
