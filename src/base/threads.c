#include "base/threads.h"

#include "base/memory.h"
#include "base/status.h"

#if defined(__wasm__) && !defined(__EMSCRIPTEN_PTHREADS__)

rush_status rush_crew_start(const rush_allocator *allocator, int32_t helpers, Crew **crew)
{
    (void)allocator, (void)helpers, (void)crew;
    return rush_fail(RUSH_ERROR_SYSTEM, "threads", "must be 1: this platform has none to start");
}

void rush_crew_stop(const rush_allocator *allocator, Crew *crew) { (void)allocator, (void)crew; }

void rush_crew_run(void *user, int32_t count, void (*task)(void *context, int32_t i), void *context)
{
    (void)user;
    for (int32_t i = 0; i < count; i++) task(context, i);
}

#else

#include <pthread.h>

struct Crew {
    pthread_mutex_t lock; /* guards all below */
    pthread_cond_t work_arrived, work_done;
    void (*task)(void *context, int32_t i);
    void *context;
    int32_t count, claimed, finished;
    bool stopping;
    int32_t started;
    pthread_t threads[];
};

/* With the lock held. Whoever is awake takes the next task, so nobody waits for a slow waker. */
static void run_tasks(Crew *crew)
{
    while (crew->claimed < crew->count) {
        const int32_t i = crew->claimed++;
        pthread_mutex_unlock(&crew->lock);
        crew->task(crew->context, i);
        pthread_mutex_lock(&crew->lock);
        if (++crew->finished == crew->count) pthread_cond_signal(&crew->work_done);
    }
}

static void *help(void *argument)
{
    Crew *crew = argument;
    pthread_mutex_lock(&crew->lock);
    for (run_tasks(crew); !crew->stopping; run_tasks(crew))
        pthread_cond_wait(&crew->work_arrived, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

void rush_crew_run(void *user, int32_t count, void (*task)(void *context, int32_t i), void *context)
{
    Crew *crew = user;
    pthread_mutex_lock(&crew->lock);
    crew->task = task;
    crew->context = context;
    crew->count = count;
    crew->claimed = crew->finished = 0;
    pthread_cond_broadcast(&crew->work_arrived);
    run_tasks(crew);
    while (crew->finished < count) pthread_cond_wait(&crew->work_done, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

rush_status rush_crew_start(const rush_allocator *allocator, int32_t helpers, Crew **crew)
{
    Crew *made = rush_allocate(allocator, 1, sizeof *made + (size_t)helpers * sizeof(pthread_t));
    if (!made) return out_of_memory();
    *made = (Crew){.lock = PTHREAD_MUTEX_INITIALIZER,
                   .work_arrived = PTHREAD_COND_INITIALIZER,
                   .work_done = PTHREAD_COND_INITIALIZER};
    for (; made->started < helpers; made->started++) {
        const int error = pthread_create(&made->threads[made->started], NULL, help, made);
        if (error == 0) continue;
        rush_crew_stop(allocator, made);
        return rush_fail(RUSH_ERROR_SYSTEM, "threads", "could not all be started (error %d)",
                         error);
    }
    *crew = made;
    return success();
}

void rush_crew_stop(const rush_allocator *allocator, Crew *crew)
{
    if (!crew) return;
    pthread_mutex_lock(&crew->lock);
    crew->stopping = true;
    pthread_cond_broadcast(&crew->work_arrived);
    pthread_mutex_unlock(&crew->lock);
    for (int32_t i = 0; i < crew->started; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->work_arrived);
    pthread_cond_destroy(&crew->work_done);
    pthread_mutex_destroy(&crew->lock);
    rush_release(allocator, crew);
}

#endif
