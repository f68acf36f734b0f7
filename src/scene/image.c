#include "base/buffer.h"
#include "kernels/convert.h"
#include "scene/objects.h"

static rush_buffer buffer_of(const rush_image *image)
{
    return (rush_buffer){(void *)image->pixels, image->width, image->height, image->stride,
                         image->format};
}

static int64_t texels_of(int32_t width, int32_t height) { return (int64_t)width * height; }

/* `replaced` is the number of texels that would go. */
static rush_status check_image(const rush_scene *scene, const rush_image *image, int64_t replaced)
{
    REQUIRE(image);
    const rush_buffer buffer = buffer_of(image);
    rush_status status = rush_check_buffer(&buffer);
    rush_check_count(&status, "width", image->width, 1, RUSH_MAX_SIDE);
    rush_check_count(&status, "height", image->height, 1, RUSH_MAX_SIDE);
    rush_check_count(&status, "the number of texels in the scene",
                     scene->texel_count - replaced + texels_of(image->width, image->height), 0,
                     RUSH_MAX_SCENE_TEXELS);
    return status;
}

/* One block holds the quads and then the texels. */
static uint32_t *allocate_texels(const rush_scene *scene, const rush_image *given)
{
    return rush_allocate_zeroed(
        &scene->allocator, 2 * ((size_t)texels_of(given->width, given->height) + IMAGE_PADDING),
        sizeof(uint32_t));
}

static void study_alpha(Image *image)
{
    image->ink = (Box){image->width, image->height, 0, 0};
    image->opaque = true;
    for (int32_t y = 0; y < image->height; y++) {
        const uint32_t *row = image->texels + y * image->width;
        const uint32_t *below = y + 1 < image->height ? row + image->width : row;
        int32_t first = image->width, end = 0;
        for (int32_t x = 0; x < image->width; x++) {
            const int32_t right = min_int(x + 1, image->width - 1);
            const uint32_t alpha = row[x] >> 24;
            image->quads[y * image->width + x] =
                alpha | row[right] >> 24 << 8 | below[x] >> 24 << 16 | below[right] >> 24 << 24;
            image->opaque &= alpha == 255;
            first = alpha ? min_int(first, x) : first;
            end = alpha ? x + 1 : end;
        }
        if (end > 0)
            image->ink = (Box){min_int(image->ink.left, first), min_int(image->ink.top, y),
                               max_int(image->ink.right, end), y + 1};
    }
}

static void fill_image(rush_scene *scene, Image *image, uint32_t *block, const rush_image *given)
{
    scene->texel_count +=
        texels_of(given->width, given->height) - texels_of(image->width, image->height);
    image->width = given->width;
    image->height = given->height;
    image->quads = block;
    image->texels = block + texels_of(given->width, given->height) + IMAGE_PADDING;

    rush_isa isa = RUSH_ISA_GENERIC;
    rush_choose_isa(RUSH_ISA_BEST, &isa);
    const ConvertKernels *convert = convert_kernels(isa);
    const rush_buffer buffer = buffer_of(given);
    for (int32_t y = 0; y < image->height; y++) {
        uint32_t *row = image->texels + y * image->width;
        convert->read(pixel_at(&buffer, 0, y), given->format, row, image->width);
        if (given->straight_alpha && given->format != RUSH_FORMAT_A8)
            convert->premultiply(row, image->width);
    }
    study_alpha(image);
}

rush_status rush_add_image(rush_scene *scene, const rush_image *image, rush_image_id *id)
{
    REQUIRE(scene);
    TRY(check_image(scene, image, 0));
    Pool *pool = &scene->pools[IMAGES];
    rush_status status = success();
    rush_check_count(&status, "the number of images", pool->count + 1, 0, RUSH_MAX_OBJECTS);
    TRY(status);
    uint32_t *block =
        rush_pool_reserve(&scene->allocator, pool) ? allocate_texels(scene, image) : NULL;
    if (!block) return out_of_memory();

    Image *added = rush_pool_add(pool, ++scene->revision);
    fill_image(scene, added, block, image);
    if (id) *id = (rush_image_id){added->object.id.index, added->object.id.generation};
    return success();
}

rush_status rush_set_image(rush_scene *scene, rush_image_id id, const rush_image *image)
{
    REQUIRE(scene);
    Image *held = pool_find(&scene->pools[IMAGES], ID(id));
    if (!held) return rush_stale_id("id", "image");
    TRY(check_image(scene, image, texels_of(held->width, held->height)));
    const bool resized = image->width != held->width || image->height != held->height;
    if (resized && held->users > 0)
        return rush_fail(RUSH_ERROR_ARGUMENT, "image", "is %dx%d, but objects use it at %dx%d",
                         image->width, image->height, held->width, held->height);

    uint32_t *const old = held->quads, *const block = resized ? allocate_texels(scene, image) : old;
    if (!block) return out_of_memory();
    fill_image(scene, held, block, image);
    if (resized) rush_release(&scene->allocator, old);
    scene->settings_revision = ++scene->revision;
    return success();
}

rush_status rush_get_image(const rush_scene *scene, rush_image_id id, rush_image *image)
{
    REQUIRE(scene);
    REQUIRE(image);
    const Image *held = pool_find(&scene->pools[IMAGES], ID(id));
    if (!held) return rush_stale_id("id", "image");
    *image = (rush_image){held->texels,      held->width, held->height, (ptrdiff_t)held->width * 4,
                          RUSH_FORMAT_RGBA8, false};
    return success();
}

rush_status rush_remove_image(rush_scene *scene, rush_image_id id)
{
    REQUIRE(scene);
    Image *held = pool_find(&scene->pools[IMAGES], ID(id));
    if (!held) return rush_stale_id("id", "image");
    if (held->users > 0)
        return rush_fail(RUSH_ERROR_ARGUMENT, "id", "names an image that is still in use");
    scene->texel_count -= texels_of(held->width, held->height);
    rush_release(&scene->allocator, held->quads);
    rush_pool_remove(&scene->pools[IMAGES], &held->object);
    return success();
}

DEFINE_NEXT(image, IMAGES)
