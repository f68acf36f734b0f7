#include "render/recall.h"

static uint64_t key_of(const Frame *frame, const Source *source)
{
    /* Shadows on walls are cast only as far as the frame goes. */
    const Rect box = source->lamp.box, seen = rect_overlap(box, world_in_frame(frame, 0));
    const double numbers[] = {box.left, box.top, seen.left, seen.top, seen.right, seen.bottom};
    uint64_t key =
        scramble(scramble(scramble(frame->stamp) + source->lamp.stamp) + source->near.stamp) +
        source->near.wall_stamp;
    for (size_t i = 0; i < COUNT_OF(numbers); i++) key = scramble(key) + key_of_number(numbers[i]);
    return scramble(key);
}

const LampShadows *rush_recall_shadows(const Recall *recall, const Frame *frame,
                                       const Source *source)
{
    if (recall->count == 0) return NULL;
    const uint64_t key = key_of(frame, source);
    const Recalled *entry = &recall->items[key % recall->count];
    return entry->key == key ? entry->shadows : NULL;
}

bool rush_remember_shadows(Recall *recall, const Frame *frame)
{
    enum { SPARSENESS = 8 };
    recall->count = 0;
    if (!frame->has_casters) return true;
    if (!RESERVE(&frame->scene->allocator, *recall, (size_t)SPARSENESS * frame->sources.count))
        return false;
    recall->count = SPARSENESS * frame->sources.count;
    memset(recall->items, 0, recall->count * sizeof *recall->items);
    FOR_EACH (source, frame->sources) {
        if (!source->shadows) continue;
        const uint64_t key = key_of(frame, source);
        recall->items[key % recall->count] = (Recalled){key, source->shadows};
    }
    return true;
}
