/* A crew of threads that sleep until there are tasks to run. */
#ifndef RUSH_BASE_THREADS_H
#define RUSH_BASE_THREADS_H

#include <rushlight/renderer.h>

typedef struct Crew Crew;

rush_status rush_crew_start(const rush_allocator *allocator, int32_t helpers, Crew **crew);

/* NULL is allowed. */
void rush_crew_stop(const rush_allocator *allocator, Crew *crew);

/* Its user pointer is the crew. The calling thread runs tasks too. */
rush_parallel_for rush_crew_run;

#endif
