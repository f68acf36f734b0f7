/* A renderer's parts. */
#ifndef RUSH_RENDER_RENDERER_H
#define RUSH_RENDER_RENDERER_H

#include "base/threads.h"
#include "render/recall.h"
#include "render/worker.h"

struct rush_renderer {
    const rush_scene *scene;
    /* With a real instruction set, and a parallel-for if it has threads. */
    rush_renderer_config config;
    Crew *crew;
    Worker *workers;
    Frame screen, cells;
    Recall recall;
    Cache cache; /* of the cells' frame while there is one, else of the screen's */
};

/* A picture must be a buffer that holds colour. */
rush_status rush_check_picture(const rush_buffer *picture);

#endif
