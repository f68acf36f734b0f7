#include "scene/objects.h"

static void *def_of(Object *object) { return object + 1; }

rush_status rush_stale_id(const char *field, const char *kind_name)
{
    return rush_fail(RUSH_ERROR_STALE_ID, field, "is stale: it names no %s in this scene",
                     kind_name);
}

void rush_check_reference(rush_status *status, const char *field, const char *kind_name,
                          const Pool *pool, Id id, Id old)
{
    if (status->code == RUSH_OK && is_set(id) && !same_id(id, old) && !pool_find(pool, id))
        *status = rush_stale_id(field, kind_name);
}

static rush_status check_images(const rush_scene *scene, const References *references)
{
    const rush_pixel_rect s = references->source;
    const bool whole = s.x == 0 && s.y == 0 && s.width == 0 && s.height == 0;
    if (!whole && (s.x < 0 || s.y < 0 || s.width <= 0 || s.height <= 0))
        return rush_fail(RUSH_ERROR_ARGUMENT, references->source_field,
                         "is %dx%d at (%d, %d), but needs an area and no negative number", s.width,
                         s.height, s.x, s.y);

    for (int i = 0; i < MOST_IMAGES; i++) {
        const Id id = ID(references->images[i].id);
        if (!is_set(id)) continue;
        const Image *image = pool_find(&scene->pools[IMAGES], id);
        if (!image) return rush_stale_id(references->images[i].field, "image");
        if (s.width > image->width - s.x || s.height > image->height - s.y)
            return rush_fail(RUSH_ERROR_ARGUMENT, references->source_field,
                             "is %dx%d at (%d, %d), which leaves its %dx%d image (%s)", s.width,
                             s.height, s.x, s.y, image->width, image->height,
                             references->images[i].field);
    }
    return success();
}

static rush_status check_def(const rush_scene *scene, const Kind *kind, const void *def,
                             const void *old)
{
    if (!def) return rush_fail(RUSH_ERROR_ARGUMENT, kind->name, "must not be null");
    rush_status status = success();
    kind->check(&status, scene, def, old);
    if (status.code != RUSH_OK) return status;
    const References references = kind->references(def);
    return check_images(scene, &references);
}

static void count_users(rush_scene *scene, const References *references, int32_t change)
{
    for (int i = 0; i < MOST_IMAGES; i++) {
        Image *image = pool_find(&scene->pools[IMAGES], ID(references->images[i].id));
        if (image) image->users += change;
    }
}

static size_t array_room(const References *references)
{
    return references->array_size + references->array_spare;
}

static uint8_t *array_of(const void *def, const References *references)
{
    uint8_t *array = NULL;
    if (references->array_size > 0)
        memcpy(&array, (const uint8_t *)def + references->array_member, sizeof array);
    return array;
}

/* Copies a def into its object, and the def's array into `array`, which may be the same memory. */
static void install(rush_scene *scene, const Kind *kind, Object *object, const void *def,
                    uint8_t *array)
{
    const References references = kind->references(def);
    if (array) {
        const uint8_t *given = array_of(def, &references);
        const size_t copied = given ? references.array_size : 0;
        if (given) memmove(array, given, copied);
        memset(array + copied, 0, array_room(&references) - copied);
    }
    memcpy(def_of(object), def, kind->def_size);
    if (references.array_member)
        memcpy((uint8_t *)def_of(object) + references.array_member, &array, sizeof array);
    count_users(scene, &references, 1);
    if (kind->derive) kind->derive(scene, object);
    rush_object_changed(scene, kind, object);
}

void rush_object_changed(rush_scene *scene, const Kind *kind, Object *object)
{
    SpatialIndex *index = &scene->pools[kind->pool].index;
    object->revision = ++scene->revision;
    if (kind->place(scene, object))
        rush_index_file(index, object->id.index, object->bounds);
    else
        rush_index_drop(index, object->id.index);
}

rush_status rush_add_object(rush_scene *scene, const Kind *kind, const void *def, Id *id)
{
    REQUIRE(scene);
    TRY(check_def(scene, kind, def, NULL));
    Pool *pool = &scene->pools[kind->pool];
    if (pool->count == RUSH_MAX_OBJECTS)
        return rush_fail(RUSH_ERROR_LIMIT, kind->name, "number %d is past the limit of %d",
                         RUSH_MAX_OBJECTS + 1, RUSH_MAX_OBJECTS);
    if (!rush_pool_reserve(&scene->allocator, pool)) return out_of_memory();

    const References references = kind->references(def);
    uint8_t *array = NULL;
    if (references.array_size > 0) {
        array = rush_allocate(&scene->allocator, array_room(&references), 1);
        if (!array) return out_of_memory();
    }
    Object *object = rush_pool_add(pool, ++scene->revision);
    install(scene, kind, object, def, array);
    *id = object->id;
    return success();
}

/* Lets go of the images of an object that is about to be replaced or removed. */
static void withdraw(rush_scene *scene, const Kind *kind, Object *object)
{
    const References references = kind->references(def_of(object));
    count_users(scene, &references, -1);
    scene->revision++;
    kind->place(scene, object);
}

rush_status rush_set_object(rush_scene *scene, const Kind *kind, Id id, const void *def)
{
    REQUIRE(scene);
    Object *object = pool_find(&scene->pools[kind->pool], id);
    if (!object) return rush_stale_id("id", kind->name);
    TRY(check_def(scene, kind, def, def_of(object)));

    const References before = kind->references(def_of(object)), after = kind->references(def);
    uint8_t *const old_array = array_of(def_of(object), &before);
    uint8_t *array = old_array;
    if (array_room(&after) != array_room(&before)) {
        array =
            after.array_size > 0 ? rush_allocate(&scene->allocator, array_room(&after), 1) : NULL;
        if (!array && after.array_size > 0) return out_of_memory();
    }
    withdraw(scene, kind, object);
    install(scene, kind, object, def, array);
    if (array != old_array) rush_release(&scene->allocator, old_array);
    return success();
}

rush_status rush_get_object(const rush_scene *scene, const Kind *kind, Id id, void *def)
{
    REQUIRE(scene);
    if (!def) return rush_fail(RUSH_ERROR_ARGUMENT, kind->name, "must not be null");
    Object *object = pool_find(&scene->pools[kind->pool], id);
    if (!object) return rush_stale_id("id", kind->name);
    memcpy(def, def_of(object), kind->def_size);
    return success();
}

rush_status rush_move_object(rush_scene *scene, const Kind *kind, Id id, Vec2 position)
{
    REQUIRE(scene);
    Object *object = pool_find(&scene->pools[kind->pool], id);
    if (!object) return rush_stale_id("id", kind->name);
    if (!(fabs(position.x) <= RUSH_MAX_COORDINATE && fabs(position.y) <= RUSH_MAX_COORDINATE)) {
        rush_status status = success();
        rush_check_point(&status, "position", position);
        return status;
    }
    Vec2 *current = (Vec2 *)((uint8_t *)def_of(object) + kind->position_member);
    if (!same_point(*current, position)) {
        *current = position;
        rush_object_changed(scene, kind, object);
    }
    return success();
}

static void release_array(rush_scene *scene, const Kind *kind, Object *object)
{
    const References references = kind->references(def_of(object));
    rush_release(&scene->allocator, array_of(def_of(object), &references));
}

rush_status rush_remove_object(rush_scene *scene, const Kind *kind, Id id)
{
    REQUIRE(scene);
    Object *object = pool_find(&scene->pools[kind->pool], id);
    if (!object) return rush_stale_id("id", kind->name);
    withdraw(scene, kind, object);
    release_array(scene, kind, object);
    rush_pool_remove(&scene->pools[kind->pool], object);
    return success();
}

void rush_release_arrays(rush_scene *scene, const Kind *kind)
{
    const Pool *pool = &scene->pools[kind->pool];
    for (uint32_t index = pool->first; index;) {
        Object *object = pool_at(pool, index);
        release_array(scene, kind, object);
        index = object->later;
    }
}
