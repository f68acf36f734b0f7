#include "render/stages.h"

#include <stdatomic.h>

/* One stage of one frame, shared between the workers. */
typedef struct {
    rush_renderer *renderer;
    Frame *frame;
    const Output *output;
    bool overlays;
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

static bool any_failed(const rush_renderer *renderer)
{
    bool failed = false;
    for (int32_t i = 0; i < renderer->config.threads; i++) failed |= renderer->workers[i].failed;
    return failed;
}

/* Each worker always takes the same lamps, so that its arenas soon have room enough. */
typedef struct {
    uint32_t first, end;
} Share;

static Share share_of(const Frame *frame, int32_t index, int32_t workers)
{
    const uint64_t count = frame->sources.count;
    return (Share){(uint32_t)(count * index / workers), (uint32_t)(count * (index + 1) / workers)};
}

/* The first worker gathers the receivers, and leaves the lamps to the others if there are any. */
static void search_scene(void *context, int32_t index)
{
    const Stage *stage = context;
    Frame *frame = stage->frame;
    Worker *worker = &stage->renderer->workers[index];
    const int32_t helpers = stage->renderer->config.threads - 1;
    worker->failed = index == 0 && !rush_gather_receivers(frame, stage->overlays);
    if (index == 0 && helpers > 0) return;

    rush_arena_reset(&worker->neighbours);
    const Share share = share_of(frame, max_int(index - 1, 0), max_int(helpers, 1));
    for (uint32_t i = share.first; i < share.end && !worker->failed; i++) {
        Source *source = &frame->sources.items[i];
        worker->failed = !rush_find_neighbours(frame->scene, &source->lamp, frame->grid.scale,
                                               !is_view_cone(source), &worker->search,
                                               &worker->neighbours, &source->near);
    }
}

bool rush_gather_frame(rush_renderer *renderer, Frame *frame, bool lights, bool overlays)
{
    if (!rush_gather_lamps(frame, lights, overlays && frame->scene->options.show_view_cones))
        return false;
    enum { WORTH_WAKING = 100 }; /* lamps; threads take as long to wake as fewer do to search for */
    Stage stage = {.renderer = renderer, .frame = frame, .overlays = overlays};
    if (frame->sources.count >= WORTH_WAKING)
        run(&stage, search_scene);
    else
        for (int32_t i = 0; i < renderer->config.threads; i++) search_scene(&stage, i);
    return !any_failed(renderer) && rush_bin_lamps(frame);
}

static bool needs_shadows(const Frame *frame, const Source *source)
{
    if (source->near.caster_count == 0) return false;
    const Box tiles = box_overlap(source->tiles, frame->shown);
    const bool cached = !is_view_cone(source);
    for (int32_t row = tiles.top; row < tiles.bottom; row++)
        for (int32_t column = tiles.left; column < tiles.right; column++)
            if (!cached || tile_at(frame, column, row)->plan != REUSE) return true;
    return false;
}

static void cast_shadows(void *context, int32_t index)
{
    const Stage *stage = context;
    const Frame *frame = stage->frame;
    Worker *worker = &stage->renderer->workers[index];
    worker->builder.cropped = true;
    worker->builder.wanted = world_in_frame(frame, 0);
    const Share share = share_of(frame, index, stage->renderer->config.threads);
    for (uint32_t i = share.first; i < share.end && !worker->failed; i++) {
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

/* False when out of memory. */
static bool make_shadows(Stage *stage)
{
    rush_renderer *renderer = stage->renderer;
    Worker *const workers = renderer->workers, *const end = workers + renderer->config.threads;
    for (Worker *worker = workers; worker < end; worker++) {
        const Arena older = worker->last_arena;
        worker->last_arena = worker->arena;
        worker->arena = older;
        rush_arena_reset(&worker->arena);
    }
    if (stage->frame->has_casters) run(stage, cast_shadows);
    return rush_remember_shadows(&renderer->recall, stage->frame) && !any_failed(renderer);
}

bool rush_draw_frame(rush_renderer *renderer, Frame *frame, const Output *output)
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
