#include "random_objects.h"

enum { GRID = 8 };

static double angle(Random *random) { return random_between(random, -7, 7); }

/* One time in n a number in the range, else the usual one. */
static double now_and_then(Random *random, int32_t n, double low, double high, double usual)
{
    return one_in(random, n) ? random_between(random, low, high) : usual;
}

static rush_optional optional(Random *random, int32_t n, double low, double high)
{
    return one_in(random, n) ? (rush_optional){true, random_between(random, low, high)}
                             : (rush_optional){0};
}

static rush_vec2 pair(Random *random, double low, double high)
{
    const double x = random_between(random, low, high);
    return (rush_vec2){x, random_between(random, low, high)};
}

static rush_vec2 pair_often_on_grid(Random *random, int32_t low, int32_t high)
{
    if (one_in(random, 2)) return pair(random, low, high);
    const int32_t x = random_int(random, low / GRID, high / GRID);
    return (rush_vec2){x * GRID, random_int(random, low / GRID, high / GRID) * GRID};
}

rush_vec2 random_place(Random *random) { return pair_often_on_grid(random, -24, RANDOM_WORLD); }

rush_colour random_colour(Random *random)
{
    rush_colour colour;
    random_fill(random, &colour, sizeof colour);
    if (!one_in(random, 4)) colour.a = 255;
    return colour;
}

static rush_optional_colour optional_colour(Random *random, int32_t n)
{
    return one_in(random, n) ? (rush_optional_colour){true, random_colour(random)}
                             : (rush_optional_colour){0};
}

rush_camera random_camera(Random *random)
{
    static const double round_scales[] = {0.5, 1, 1, 1, 2};
    rush_camera camera = {.anchor = {0.5, 0.5}};
    camera.position = pair_often_on_grid(random, RANDOM_WORLD / 3, 2 * RANDOM_WORLD / 3);
    if (one_in(random, 4)) camera.anchor = pair(random, 0.25, 0.75);
    camera.scale = round_scales[random_int(random, 0, 4)];
    camera.scale = now_and_then(random, 3, 0.3, 3, camera.scale);
    camera.pixel_snap = one_in(random, 4);
    return camera;
}

/* Noise in a diamond, whose edge is hard or translucent; or opaque all over. */
rush_image make_image_of_size(Maker *maker, int32_t width, int32_t height)
{
    const int32_t hardness = 1 << random_int(maker->random, 0, 4);
    const bool opaque = one_in(maker->random, 5);
    random_fill(maker->random, maker->pixels, (size_t)width * height * 4);
    for (int32_t y = 0; y < height && !opaque; y++)
        for (int32_t x = 0; x < width; x++) {
            const int32_t across = (2 * x + 1) * 255 / width - 255;
            const int32_t down = (2 * y + 1) * 255 / height - 255;
            const int32_t alpha =
                (300 - (across < 0 ? -across : across) - (down < 0 ? -down : down)) * hardness;
            maker->pixels[(y * width + x) * 4 + 3] = alpha < 0     ? 0
                                                     : alpha > 255 ? 255
                                                                   : (uint8_t)alpha;
        }
    const rush_format format = opaque ? RUSH_FORMAT_BGRX8 : RUSH_FORMAT_RGBA8;
    return (rush_image){maker->pixels, width, height, width * 4, format, true};
}

rush_image make_image(Maker *maker)
{
    const int32_t width = random_int(maker->random, 1, MOST_IMAGE_SIDE);
    return make_image_of_size(maker, width, random_int(maker->random, 1, MOST_IMAGE_SIDE));
}

static rush_image_id optional_image(Maker *maker, int32_t n)
{
    return one_in(maker->random, n) ? any_image(maker) : (rush_image_id){0};
}

/* The whole of the images, or a part that lies in them all. */
static rush_pixel_rect source_within(Maker *maker, const rush_image_id *ids, int32_t count)
{
    rush_pixel_rect source = {0};
    if (!one_in(maker->random, 3)) return source;
    int32_t width = MOST_IMAGE_SIDE, height = MOST_IMAGE_SIDE;
    for (int32_t i = 0; i < count; i++) {
        rush_image image;
        if (rush_get_image(maker->scene, ids[i], &image).code != RUSH_OK) continue;
        width = image.width < width ? image.width : width;
        height = image.height < height ? image.height : height;
    }
    source.width = random_int(maker->random, 1, width);
    source.height = random_int(maker->random, 1, height);
    source.x = random_int(maker->random, 0, width - source.width);
    source.y = random_int(maker->random, 0, height - source.height);
    return source;
}

static uint32_t caster_mask(Random *random)
{
    return one_in(random, 5) ? (uint32_t)random_int(random, 0, 3) : UINT32_MAX;
}

static void shape_light(Maker *maker, rush_light *light)
{
    Random *random = maker->random;
    light->radius = random_between(random, 4, 150);
    light->core = one_in(random, 8) ? random_int(random, 0, 1) : random_between(random, 0, 0.6);
    light->falloff = (rush_falloff)random_int(random, 0, RUSH_FALLOFF_SMOOTH);
    light->lift = now_and_then(random, 6, 0, 1, 0);
    light->cone.enabled = one_in(random, 4);
    light->cone.direction = angle(random);
    light->cone.outer_angle = random_between(random, 0, 7);
    light->cone.inner_angle = light->cone.outer_angle * now_and_then(random, 2, 0, 1, 1);
    light->cookie = optional_image(maker, 6);
    light->rotation = now_and_then(random, 2, -7, 7, 0);
}

rush_light make_light(Maker *maker)
{
    Random *random = maker->random;
    rush_light light = rush_default_light();
    light.enabled = !one_in(random, 12);
    light.position = random_place(random);
    light.colour = random_colour(random);
    light.strength = now_and_then(random, 3, 0, 3, 1);
    shape_light(maker, &light);
    light.flicker.amount = now_and_then(random, 6, 0, 1, 0);
    light.flicker.sway = now_and_then(random, 6, 0, 12, 0);
    light.flicker.rate = random_between(random, 0, 12);
    light.flicker.seed = random_bits(random);
    light.wall_offset = optional(random, 5, -50, 30);
    light.sun_managed = !one_in(random, 3);
    light.casts_shadows = !one_in(random, 8);
    light.source_radius = now_and_then(random, 4, 0, 14, 0);
    light.height = optional(random, 4, 0, 80);
    light.caster_mask = caster_mask(random);
    light.ignored = maker->ignored;
    while (light.ignored_count < MOST_IGNORED && one_in(random, 4)) {
        maker->ignored[light.ignored_count] = any_caster(maker);
        light.ignored_count += maker->ignored[light.ignored_count].index != 0;
    }
    light.view_cone = one_in(random, 8);
    light.hidden_colour = random_colour(random);
    if (light.view_cone) light.colour.a /= 2, light.hidden_colour.a /= 4;
    return light;
}

rush_directional_light make_directional_light(Maker *maker)
{
    Random *random = maker->random;
    rush_directional_light light = rush_default_directional_light();
    light.enabled = !one_in(random, 8);
    light.direction =
        one_in(random, 4) ? random_int(random, -1, 2) * light.direction : angle(random);
    light.elevation = one_in(random, 10) ? 0 : random_between(random, 0, 1.57);
    light.colour = random_colour(random);
    light.strength = random_between(random, 0.1, 0.8);
    light.casts_shadows = !one_in(random, 6);
    light.shadow_length = random_between(random, 0, 90);
    light.caster_mask = caster_mask(random);
    return light;
}

static void shape_polygon(Maker *maker, rush_polygon_shape *polygon)
{
    Random *random = maker->random;
    polygon->points = maker->points;
    polygon->point_count = (uint32_t)random_int(random, 2, MOST_POINTS);
    for (uint32_t i = 0; i < polygon->point_count; i++)
        maker->points[i] = pair_often_on_grid(random, -24, 24);
    polygon->closed = !one_in(random, 3);
    polygon->rotation = now_and_then(random, 2, -7, 7, 0);
}

static void shape_tiles(Maker *maker, rush_tiles_shape *tiles)
{
    tiles->cells = maker->cells;
    tiles->columns = random_int(maker->random, 1, MOST_GRID_SIDE);
    tiles->rows = random_int(maker->random, 1, MOST_GRID_SIDE);
    for (int32_t i = 0; i < tiles->columns * tiles->rows; i++)
        maker->cells[i] = one_in(maker->random, 4);
}

static rush_throw make_throw(Random *random, double most)
{
    const double least = random_between(random, 0, most);
    return (rush_throw){least,
                        one_in(random, 5) ? (rush_optional){0} : optional(random, 1, 0, most)};
}

static void shape_sprite(Maker *maker, rush_sprite_shape *sprite)
{
    Random *random = maker->random;
    if (one_in(random, 2)) sprite->anchor = pair(random, -0.2, 1.2);
    if (one_in(random, 2)) sprite->offset = pair(random, -0.2, 1.2);
    sprite->length = make_throw(random, 80);
    sprite->image = any_image(maker);
    sprite->source = source_within(maker, &sprite->image, 1);
    sprite->flip_x = one_in(random, 3);
    sprite->flip_y = one_in(random, 3);
}

rush_caster make_caster(Maker *maker)
{
    Random *random = maker->random;
    const int32_t kind =
        one_in(random, 5) ? RUSH_CASTER_BOX : random_int(random, 0, RUSH_CASTER_ELLIPSE);
    rush_caster caster = rush_default_caster((rush_caster_kind)kind);
    caster.enabled = !one_in(random, 12);
    caster.shadows_itself = one_in(random, 2);
    caster.position = random_place(random);
    caster.size = pair_often_on_grid(random, GRID, kind == RUSH_CASTER_TILES ? 16 : 40);
    caster.height = optional(random, 3, 0, 60);
    caster.category = one_in(random, 4) ? (uint32_t)random_int(random, 0, 3) : 1;
    if (one_in(random, 10)) caster.light = any_light(maker);
    if (kind == RUSH_CASTER_POLYGON) shape_polygon(maker, &caster.polygon);
    if (kind == RUSH_CASTER_TILES) shape_tiles(maker, &caster.tiles);
    if (kind == RUSH_CASTER_SPRITE) shape_sprite(maker, &caster.sprite);
    if (kind == RUSH_CASTER_ELLIPSE) {
        if (one_in(random, 2)) caster.ellipse.anchor = pair(random, -0.2, 1.2);
        caster.ellipse.distance = make_throw(random, 30);
        caster.ellipse.opacity = now_and_then(random, 2, 0, 1, 1);
    }
    return caster;
}

static rush_art make_art(Maker *maker)
{
    rush_art art;
    art.colour = optional_colour(maker->random, 3);
    art.sprite = optional_image(maker, 2);
    art.normal_map = optional_image(maker, 2);
    art.specular_map = optional_image(maker, 3);
    art.emissive = optional_colour(maker->random, 10);
    art.emissive_map = optional_image(maker, 10);
    return art;
}

rush_ground make_ground(Maker *maker)
{
    rush_ground ground = rush_default_ground();
    ground.enabled = !one_in(maker->random, 12);
    ground.position = pair_often_on_grid(maker->random, -64, RANDOM_WORLD / 2);
    ground.size = pair_often_on_grid(maker->random, 40, RANDOM_WORLD + 64);
    ground.z_index = random_int(maker->random, -1, 1);
    ground.art = make_art(maker);
    return ground;
}

rush_wall make_wall(Maker *maker)
{
    Random *random = maker->random;
    rush_wall wall = rush_default_wall();
    wall.enabled = !one_in(random, 12);
    wall.position = random_place(random);
    wall.size = pair_often_on_grid(random, GRID, 72);
    wall.z_index = one_in(random, 4);
    wall.layer = one_in(random, 3) ? RUSH_WALL_LAYER_TWO : RUSH_WALL_LAYER_ONE;
    wall.art = make_art(maker);
    wall.mask = optional_image(maker, 2);
    const rush_image_id images[] = {wall.mask, wall.art.sprite, wall.art.normal_map,
                                    wall.art.specular_map, wall.art.emissive_map};
    wall.source = source_within(maker, images, 5);
    wall.flip_x = one_in(random, 3);
    wall.flip_y = one_in(random, 4);
    wall.repeat = one_in(random, 4);
    wall.receives_light = !one_in(random, 8);
    if (one_in(random, 2)) wall.surface_normal = pair(random, -1, 1);
    wall.min_facing = now_and_then(random, 4, 0, 1, 0);
    wall.foot.left = now_and_then(random, 4, -4, 16, 0);
    wall.foot.right = now_and_then(random, 4, -4, 16, wall.foot.left);
    return wall;
}

rush_highlight make_highlight(Maker *maker)
{
    rush_highlight highlight = rush_default_highlight();
    highlight.enabled = !one_in(maker->random, 12);
    highlight.position = random_place(maker->random);
    highlight.size = pair_often_on_grid(maker->random, 0, 48);
    highlight.colour = random_colour(maker->random);
    if (!one_in(maker->random, 4)) highlight.sprite = any_image(maker);
    highlight.source = source_within(maker, &highlight.sprite, 1);
    return highlight;
}

static void choose_wall_options(Random *random, rush_options *options)
{
    options->smooth_masks = one_in(random, 2);
    options->implicit_masks = !one_in(random, 4);
    options->wall_shadows = one_in(random, 3) ? RUSH_WALL_SHADOWS_RAYS : RUSH_WALL_SHADOWS_FOOT;
    options->wall_offset = now_and_then(random, 3, -50, 30, options->wall_offset);
    options->wall_cutoff = one_in(random, 8) ? 0 : random_between(random, 0, 60);
    options->sprite_wall_length = random_between(random, 0.2, 1.5);
    options->sprite_wall_intercept = random_between(random, -0.2, 0.4);
    options->ellipse_wall_length = random_between(random, 0.2, 1.5);
}

static void choose_output_options(Random *random, rush_options *options)
{
    if (one_in(random, 2))
        options->light_blend = (rush_light_blend)random_int(random, 0, RUSH_LIGHT_BLEND_MAX);
    if (one_in(random, 2))
        options->scene_blend = (rush_scene_blend)random_int(random, 0, RUSH_SCENE_BLEND_CANVAS);
    options->darkness = random_colour(random);
    options->light_highlight = now_and_then(random, 5, 0, 1, 0);
    options->show_view_cones = one_in(random, 2);
    options->dither = one_in(random, 4);
    options->bands = one_in(random, 6) ? random_int(random, 1, 12) : 0;
    options->cell_size = now_and_then(random, 10, 0, 12, 0);
    if (one_in(random, 16)) options->cell_size = GRID;
    options->lightmap_scale = one_in(random, 4) ? 2 * random_int(random, 1, 2) : 1;
}

rush_options make_options(Maker *maker)
{
    Random *random = maker->random;
    rush_options options = rush_default_options();
    options.ambient.colour = random_colour(random);
    options.ambient.colour.a /= 4;
    options.ambient.highlight = optional_colour(random, 2);
    options.ambient.shadow = optional_colour(random, 2);
    options.ambient.direction = angle(random);
    options.shading.enabled = one_in(random, 4);
    options.shading.style = (rush_normal_shading)random_int(random, 0, RUSH_NORMAL_SHADING_BANDS);
    options.shading.highlight_alpha = random_between(random, 0, 1);
    options.shading.shadow_alpha = random_between(random, 0, 1);
    options.shading.specular_alpha = random_between(random, 0, 2);
    options.ground_everywhere = !one_in(random, 3);
    options.ground_aspect = now_and_then(random, 5, 0.4, 2, 1);
    options.soft_shadows = one_in(random, 3);
    options.soft_amount = random_between(random, 0, 10);
    options.penetration = now_and_then(random, 5, 0, 20, 0);
    choose_wall_options(random, &options);
    choose_output_options(random, &options);
    return options;
}

rush_sun make_sun(Maker *maker)
{
    Random *random = maker->random;
    rush_sun sun = rush_default_sun();
    sun.enabled = one_in(random, 4);
    sun.time_of_day = random_between(random, -24, 48);
    sun.max_intensity = random_between(random, 0.6, 1.6);
    if (one_in(random, 2)) sun.light = any_directional_light(maker);
    if (one_in(random, 2)) return sun;
    sun.key_count = (uint32_t)random_int(random, 1, 4);
    for (rush_day_key *key = sun.keys; key < sun.keys + sun.key_count; key++) {
        key->time = random_int(random, 0, 24);
        key->colour = random_colour(random);
        key->highlight = optional_colour(random, 3);
        key->shadow = optional_colour(random, 3);
    }
    return sun;
}
