/* Several threads at once, for ThreadSanitizer too; and threads that cannot be started. */
#include "stage.h"

#include <errno.h>
#include <pthread.h>

/* The linker sends every call of pthread_create() here. */
typedef int CreateThread(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                         void *argument);
CreateThread real_create __asm__("__real_pthread_create");
CreateThread wrapped_create __asm__("__wrap_pthread_create");

static atomic_int starts, failing_start;

int wrapped_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    return ++starts == failing_start ? EAGAIN : real_create(thread, attributes, run, argument);
}

START_TEST(a_thread_that_cannot_start_is_an_error)
{
    stage_random_scene(1);
    rush_renderer *renderer = NULL;
    failing_start = starts + _i;
    ASSERT_FAILS(
        rush_renderer_create(stage.scene, &(rush_renderer_config){.threads = 4}, &renderer),
        RUSH_ERROR_SYSTEM, "threads");
    ck_assert_ptr_null(renderer);

    Shot right = shoot(RUSH_VIEW_FINAL), shot = {.width = SIDE, .height = SIDE};
    const rush_buffer target = buffer_of(&shot, RUSH_FORMAT_RGBA8);
    renderer = new_renderer(RUSH_ISA_BEST, 4);
    ASSERT_OK(rush_render(renderer, RUSH_VIEW_FINAL, &target));
    rush_renderer_destroy(renderer);
    EXPECT_ALIKE(right, shot, 0);
}
END_TEST

typedef struct {
    void (*task)(void *context, int32_t i);
    void *context;
    int32_t i;
} Job;

static void *do_job(void *argument)
{
    const Job *job = argument;
    job->task(job->context, job->i);
    return NULL;
}

enum { MOST_JOBS = 4 };

/* A game's own parallel-for. */
static void run_on_new_threads(void *user, int32_t count, void (*task)(void *context, int32_t i),
                               void *context)
{
    (void)user;
    pthread_t threads[MOST_JOBS];
    Job jobs[MOST_JOBS];
    for (int32_t i = 0; i < count; i++) {
        jobs[i] = (Job){task, context, i};
        EXPECT(pthread_create(&threads[i], NULL, do_job, &jobs[i]) == 0, "no thread");
    }
    for (int32_t i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

typedef struct {
    rush_renderer *renderer;
    rush_status status;
    Shot shot;
} Viewer;

static void view_thrice(void *context, int32_t i)
{
    Viewer *viewer = (Viewer *)context + i;
    viewer->shot.width = viewer->shot.height = SIDE;
    const rush_buffer target = buffer_of(&viewer->shot, RUSH_FORMAT_RGBA8);
    for (int frame = 0; frame < 3 && viewer->status.code == RUSH_OK; frame++)
        viewer->status = rush_render(viewer->renderer, RUSH_VIEW_FINAL, &target);
}

START_TEST(renderers_on_several_threads_share_a_scene)
{
    Random random = stage_random_scene(14000 + _i);
    /* It takes a crowd of lights for the search of the scene to be shared too. */
    for (int i = 0; i < 300 && _i % 6 == 0; i++) {
        const Vec2 at = random_place(&random);
        add_light(plain_light(at.x, at.y, 30));
    }
    static Viewer viewers[MOST_JOBS];
    const rush_renderer_config configs[MOST_JOBS] = {
        {.threads = 1},
        {.threads = 2},
        {.threads = 4},
        {.threads = 3, .parallel_for = run_on_new_threads}};
    for (int i = 0; i < MOST_JOBS; i++)
        ASSERT_OK(rush_renderer_create(stage.scene, &configs[i], &viewers[i].renderer));
    for (int round = 0; round < 3; round++) {
        ASSERT_OK(random_edit(&random, stage.scene));
        run_on_new_threads(NULL, MOST_JOBS, view_thrice, viewers);
        for (int i = 0; i < MOST_JOBS; i++) {
            ASSERT_OK(viewers[i].status);
            EXPECT_ALIKE(viewers[0].shot, viewers[i].shot, 0);
        }
    }
    for (int i = 0; i < MOST_JOBS; i++) rush_renderer_destroy(viewers[i].renderer);
}
END_TEST

int main(void)
{
    TCase *tests = staged_case("threads");
    tcase_add_loop_test(tests, a_thread_that_cannot_start_is_an_error, 1, 4);
    tcase_add_loop_test(tests, renderers_on_several_threads_share_a_scene, 0, seeds(24));
    return run_cases("threads", (TCase *[]){tests, NULL});
}
