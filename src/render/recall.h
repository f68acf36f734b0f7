/* The shadows that were cast for the frame before, which serve again for lamps that have not
 * changed. A moving light dirties tiles that many still ones reach, and casting is most of what
 * those cost. */
#ifndef RUSH_RENDER_RECALL_H
#define RUSH_RENDER_RECALL_H

#include "render/frame.h"

typedef struct {
    uint64_t key;
    const LampShadows *shadows;
} Recalled;

/* A hash table, in which a collision only loses an entry. It starts zeroed. */
typedef ARRAY(Recalled) Recall;

/* NULL if there are none. */
const LampShadows *rush_recall_shadows(const Recall *recall, const Frame *frame,
                                       const Source *source);

/* Forgets the others. False when out of memory. */
bool rush_remember_shadows(Recall *recall, const Frame *frame);

#endif
