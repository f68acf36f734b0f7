#include "edits.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_STEPS = 48, MOST_CHANGES = 8, MOST_POINTS = 10, MOST_SIDE = 8, MOST_IGNORED = 3 };

/* A member of a definition, so that each kind needs only to list its own. */
typedef enum { FLAG, NUMBER, POINT, OPTIONAL, COLOUR, TINT, RECT, INTEGER, CHOICE, ID } Type;
typedef struct {
    Type type;
    void *at;
} Member;

/* The room that a definition's arrays need. */
typedef struct {
    rush_vec2 points[MOST_POINTS];
    uint8_t cells[MOST_SIDE * MOST_SIDE];
    rush_caster_id ignored[MOST_IGNORED];
} Arrays;

/* Ids of all kinds are alike. Most of these are of a slot's first use; some are none. */
static void take_id(Input *input, void *id)
{
    const uint32_t byte = take_byte(input);
    const rush_light_id taken = {1 + byte % 4, byte < 192 ? 1 : byte / 4 % 4};
    memcpy(id, byte < 240 ? &taken : &(rush_light_id){0}, sizeof taken);
}

static void take_member(Input *input, Member member)
{
    void *at = member.at;
    switch (member.type) {
    case FLAG: *(bool *)at = !*(bool *)at; break;
    case NUMBER: *(double *)at = take_number(input); break;
    case POINT: *(rush_vec2 *)at = take_point(input); break;
    case OPTIONAL: *(rush_optional *)at = (rush_optional){true, take_number(input)}; break;
    case COLOUR: *(rush_colour *)at = take_colour(input); break;
    case TINT:
        *(rush_optional_colour *)at = (rush_optional_colour){true, take_colour(input)};
        break;
    case RECT: *(rush_pixel_rect *)at = take_pixel_rect(input); break;
    case INTEGER: *(int32_t *)at = take_integer(input); break;
    case CHOICE: *(int32_t *)at = take_below(input, 5); break;
    case ID: take_id(input, at); break;
    }
}

static void change_some(Input *input, const Member *members, int32_t count)
{
    for (int32_t left = take_below(input, MOST_CHANGES); left > 0; left--)
        take_member(input, members[take_below(input, count)]);
}

#define CHANGE_SOME(input, ...)                                                                    \
    change_some(input, (Member[]){__VA_ARGS__}, COUNT_OF(((Member[]){__VA_ARGS__})))

static void change_light(Input *input, rush_light *l, Arrays *arrays)
{
    CHANGE_SOME(input, {POINT, &l->position}, {NUMBER, &l->radius}, {NUMBER, &l->core},
                {COLOUR, &l->colour}, {NUMBER, &l->strength}, {CHOICE, &l->falloff},
                {NUMBER, &l->lift}, {FLAG, &l->cone.enabled}, {NUMBER, &l->cone.direction},
                {NUMBER, &l->cone.inner_angle}, {NUMBER, &l->cone.outer_angle}, {ID, &l->cookie},
                {NUMBER, &l->rotation}, {NUMBER, &l->flicker.amount}, {NUMBER, &l->flicker.sway},
                {NUMBER, &l->flicker.rate}, {OPTIONAL, &l->wall_offset}, {FLAG, &l->sun_managed},
                {FLAG, &l->casts_shadows}, {NUMBER, &l->source_radius}, {OPTIONAL, &l->height},
                {CHOICE, &l->caster_mask}, {FLAG, &l->view_cone}, {COLOUR, &l->hidden_colour},
                {FLAG, &l->enabled});
    if (!take_bool(input)) return;
    l->ignored = arrays->ignored;
    l->ignored_count = (uint32_t)take_below(input, MOST_IGNORED + 1);
    for (uint32_t i = 0; i < l->ignored_count; i++) take_id(input, &arrays->ignored[i]);
}

static void change_directional_light(Input *input, rush_directional_light *l, Arrays *arrays)
{
    (void)arrays;
    CHANGE_SOME(input, {NUMBER, &l->direction}, {NUMBER, &l->elevation}, {COLOUR, &l->colour},
                {NUMBER, &l->strength}, {FLAG, &l->casts_shadows}, {NUMBER, &l->shadow_length},
                {CHOICE, &l->caster_mask}, {FLAG, &l->enabled});
}

static void change_polygon(Input *input, rush_polygon_shape *polygon, rush_vec2 *points)
{
    CHANGE_SOME(input, {FLAG, &polygon->closed}, {NUMBER, &polygon->rotation});
    if (polygon->points && take_bool(input)) return;
    polygon->points = points;
    polygon->point_count = (uint32_t)take_below(input, MOST_POINTS + 1);
    for (uint32_t i = 0; i < polygon->point_count; i++) points[i] = take_point(input);
}

static void change_tiles(Input *input, rush_tiles_shape *tiles, uint8_t *cells)
{
    if (tiles->cells && take_bool(input)) return;
    tiles->cells = take_bool(input) ? NULL : cells;
    tiles->columns = take_below(input, MOST_SIDE + 1);
    tiles->rows = take_below(input, MOST_SIDE + 1);
    for (int32_t row = 0; row < tiles->rows; row++) {
        const uint8_t bits = take_byte(input);
        for (int32_t column = 0; column < tiles->columns; column++) *cells++ = bits >> column & 1;
    }
}

static void change_caster(Input *input, rush_caster *c, Arrays *arrays)
{
    CHANGE_SOME(input, {POINT, &c->position}, {POINT, &c->size}, {FLAG, &c->shadows_itself},
                {OPTIONAL, &c->height}, {CHOICE, &c->category}, {ID, &c->light},
                {FLAG, &c->enabled});
    rush_sprite_shape *s = &c->sprite;
    rush_ellipse_shape *e = &c->ellipse;
    if (c->kind == RUSH_CASTER_POLYGON) change_polygon(input, &c->polygon, arrays->points);
    if (c->kind == RUSH_CASTER_TILES) change_tiles(input, &c->tiles, arrays->cells);
    if (c->kind == RUSH_CASTER_SPRITE)
        CHANGE_SOME(input, {ID, &s->image}, {POINT, &s->anchor}, {POINT, &s->offset},
                    {NUMBER, &s->length.min}, {OPTIONAL, &s->length.max}, {RECT, &s->source},
                    {FLAG, &s->flip_x}, {FLAG, &s->flip_y});
    if (c->kind == RUSH_CASTER_ELLIPSE)
        CHANGE_SOME(input, {POINT, &e->anchor}, {NUMBER, &e->distance.min},
                    {OPTIONAL, &e->distance.max}, {NUMBER, &e->opacity});
}

static void change_art(Input *input, rush_art *a)
{
    CHANGE_SOME(input, {TINT, &a->colour}, {ID, &a->sprite}, {ID, &a->normal_map},
                {ID, &a->specular_map}, {TINT, &a->emissive}, {ID, &a->emissive_map});
}

static void change_ground(Input *input, rush_ground *g, Arrays *arrays)
{
    (void)arrays;
    CHANGE_SOME(input, {POINT, &g->position}, {POINT, &g->size}, {NUMBER, &g->z_index},
                {FLAG, &g->enabled});
    change_art(input, &g->art);
}

static void change_wall(Input *input, rush_wall *w, Arrays *arrays)
{
    (void)arrays;
    CHANGE_SOME(input, {POINT, &w->position}, {POINT, &w->size}, {NUMBER, &w->z_index},
                {CHOICE, &w->layer}, {ID, &w->mask}, {RECT, &w->source}, {FLAG, &w->flip_x},
                {FLAG, &w->flip_y}, {FLAG, &w->repeat}, {FLAG, &w->receives_light},
                {POINT, &w->surface_normal}, {NUMBER, &w->min_facing}, {NUMBER, &w->foot.left},
                {NUMBER, &w->foot.right}, {FLAG, &w->enabled});
    change_art(input, &w->art);
}

static void change_highlight(Input *input, rush_highlight *h, Arrays *arrays)
{
    (void)arrays;
    CHANGE_SOME(input, {POINT, &h->position}, {POINT, &h->size}, {COLOUR, &h->colour},
                {ID, &h->sprite}, {RECT, &h->source}, {FLAG, &h->enabled});
}

/* edit_light() and its like: add, set or remove one. */
#define DEFINE_EDIT(kind, fresh)                                                                   \
    static rush_status edit_##kind(Input *input, rush_scene *scene)                                \
    {                                                                                              \
        const int32_t action = take_below(input, 4);                                               \
        rush_##kind##_id id = {0};                                                                 \
        if (action >= 2) take_id(input, &id);                                                      \
        if (action == 3) return rush_remove_##kind(scene, id);                                     \
        rush_##kind object = (fresh);                                                              \
        if (action == 2) worked(rush_get_##kind(scene, id, &object));                              \
        Arrays arrays;                                                                             \
        change_##kind(input, &object, &arrays);                                                    \
        return action == 2 ? rush_set_##kind(scene, id, &object)                                   \
                           : rush_add_##kind(scene, &object, NULL);                                \
    }

DEFINE_EDIT(light, rush_default_light())
DEFINE_EDIT(directional_light, rush_default_directional_light())
DEFINE_EDIT(caster, rush_default_caster(take_below(input, RUSH_CASTER_ELLIPSE + 1)))
DEFINE_EDIT(ground, rush_default_ground())
DEFINE_EDIT(wall, rush_default_wall())
DEFINE_EDIT(highlight, rush_default_highlight())

static rush_status nudge(Input *input, rush_scene *scene)
{
    union {
        rush_light_id light;
        rush_caster_id caster;
        rush_ground_id ground;
        rush_wall_id wall;
        rush_highlight_id highlight;
    } id;
    take_id(input, &id);
    const rush_vec2 to = take_point(input);
    const int32_t column = take_integer(input), row = take_integer(input);
    switch (take_below(input, 8)) {
    case 0: return rush_move_light(scene, id.light, to);
    case 1: return rush_move_caster(scene, id.caster, to);
    case 2: return rush_move_ground(scene, id.ground, to);
    case 3: return rush_move_wall(scene, id.wall, to);
    case 4: return rush_move_highlight(scene, id.highlight, to);
    case 5: return rush_turn_polygon(scene, id.caster, to.x);
    case 6: return rush_set_tile(scene, id.caster, column, row, take_bool(input));
    default: return rush_set_time(scene, to.x);
    }
}

static rush_status edit_image(Input *input, rush_scene *scene)
{
    const int32_t action = take_below(input, 4);
    rush_image_id id = {0};
    if (action >= 2) take_id(input, &id);
    if (action == 3) return rush_remove_image(scene, id);
    const Sheet sheet = take_sheet(input);
    const rush_buffer *b = &sheet.buffer;
    const rush_image image = {b->pixels, b->width,  b->height,
                              b->stride, b->format, take_bool(input)};
    const rush_status status =
        action == 2 ? rush_set_image(scene, id, &image) : rush_add_image(scene, &image, NULL);
    free(sheet.block);
    return status;
}

static rush_status edit_camera(Input *input, rush_scene *scene)
{
    rush_camera c = rush_get_camera(scene);
    CHANGE_SOME(input, {POINT, &c.position}, {POINT, &c.anchor}, {NUMBER, &c.scale},
                {FLAG, &c.pixel_snap});
    return rush_set_camera(scene, &c);
}

static rush_status edit_options(Input *input, rush_scene *scene)
{
    rush_options o = rush_get_options(scene);
    CHANGE_SOME(input, {COLOUR, &o.ambient.colour}, {TINT, &o.ambient.highlight},
                {TINT, &o.ambient.shadow}, {NUMBER, &o.ambient.direction},
                {FLAG, &o.shading.enabled}, {CHOICE, &o.shading.style},
                {NUMBER, &o.shading.highlight_alpha}, {NUMBER, &o.shading.shadow_alpha},
                {NUMBER, &o.shading.specular_alpha}, {FLAG, &o.ground_everywhere},
                {NUMBER, &o.ground_aspect}, {FLAG, &o.soft_shadows}, {NUMBER, &o.soft_amount},
                {NUMBER, &o.penetration}, {FLAG, &o.smooth_masks}, {FLAG, &o.implicit_masks},
                {CHOICE, &o.wall_shadows}, {NUMBER, &o.wall_offset}, {NUMBER, &o.wall_cutoff},
                {NUMBER, &o.sprite_wall_length}, {NUMBER, &o.sprite_wall_intercept},
                {NUMBER, &o.ellipse_wall_length}, {CHOICE, &o.light_blend},
                {CHOICE, &o.scene_blend}, {COLOUR, &o.darkness}, {NUMBER, &o.light_highlight},
                {FLAG, &o.show_view_cones}, {FLAG, &o.dither}, {INTEGER, &o.bands},
                {NUMBER, &o.cell_size}, {CHOICE, &o.lightmap_scale});
    return rush_set_options(scene, &o);
}

static rush_status edit_sun(Input *input, rush_scene *scene)
{
    rush_sun s = rush_get_sun(scene);
    rush_day_key *key = &s.keys[take_below(input, 6)];
    CHANGE_SOME(input, {FLAG, &s.enabled}, {NUMBER, &s.time_of_day}, {NUMBER, &s.max_intensity},
                {INTEGER, &s.key_count}, {ID, &s.light}, {NUMBER, &key->time},
                {COLOUR, &key->colour}, {TINT, &key->highlight}, {TINT, &key->shadow});
    return rush_set_sun(scene, &s);
}

static rush_status take_edit(Input *input, rush_scene *scene)
{
    static rush_status (*const edits[])(Input *, rush_scene *) = {edit_light,
                                                                  edit_caster,
                                                                  edit_wall,
                                                                  edit_options,
                                                                  nudge,
                                                                  edit_camera,
                                                                  edit_image,
                                                                  edit_ground,
                                                                  edit_sun,
                                                                  edit_highlight,
                                                                  edit_directional_light};
    return edits[take_below(input, COUNT_OF(edits))](input, scene);
}

bool edit_until_check(Input *input, rush_scene *scene, int *steps)
{
    while ((*steps)++ < MOST_STEPS && input->next < input->end) {
        if (take_below(input, 6) == 5) return true;
        worked(take_edit(input, scene));
    }
    return false;
}
