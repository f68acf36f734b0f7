/* Moving a lamp's shadows to another arena. */
#include "shadow/shadows.h"

static bool copy_list(const rush_allocator *allocator, ShapeList *list, size_t item_size,
                      Arena *arena)
{
    if (list->count == 0) return true;
    /* A list's items follow its bounds. */
    const size_t bounds_size =
        (size_t)((const uint8_t *)list->items - (const uint8_t *)list->bounds);
    const size_t size = bounds_size + list->count * item_size;
    uint8_t *copy = rush_arena_take(allocator, arena, size);
    if (!copy) return false;
    list->bounds = memcpy(copy, list->bounds, size);
    list->items = copy + bounds_size;
    return true;
}

static bool copy_lists(const rush_allocator *allocator, Shadows *shadows, Arena *arena)
{
    ShapeList *const of_wedges[] = {&shadows->wedges, &shadows->penumbras, &shadows->bodies,
                                    &shadows->entries, &shadows->crossings};
    for (size_t i = 0; i < sizeof of_wedges / sizeof(void *); i++)
        if (!copy_list(allocator, of_wedges[i], sizeof(Wedge), arena)) return false;
    return copy_list(allocator, &shadows->decals, sizeof(Decal), arena);
}

const LampShadows *rush_copy_shadows(const rush_allocator *allocator, const LampShadows *shadows,
                                     Arena *arena)
{
    LampShadows *copy = rush_arena_take(allocator, arena, sizeof *copy);
    if (!copy) return NULL;
    *copy = *shadows;
    for (Layer layer = GROUND; layer < LAYER_COUNT; layer++)
        if (!copy_lists(allocator, &copy->layers[layer], arena)) return NULL;

    /* The feet's lists are often the ground's own. */
    const Shadows *ground = &shadows->layers[GROUND];
    if (shadows->feet.wedges.items != ground->wedges.items ||
        shadows->feet.penumbras.items != ground->penumbras.items)
        return copy_lists(allocator, &copy->feet, arena) ? copy : NULL;
    copy->feet.wedges = copy->layers[GROUND].wedges;
    copy->feet.penumbras = copy->layers[GROUND].penumbras;
    return copy;
}
