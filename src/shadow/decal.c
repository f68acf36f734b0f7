#include "shadow/decal.h"

#include "scene/caster.h"

/* How a caster stands to the light, in world units. */
typedef struct {
    Vec2 origin; /* its anchor */
    Vec2 away;   /* from the light; a unit vector, or zero */
    double length;
} Stance;

static Stance stance_of(const ShadowBuilder *builder, const Caster *caster)
{
    const rush_caster *def = &caster->def;
    const bool sprite = def->kind == RUSH_CASTER_SPRITE;
    const Vec2 anchor = sprite ? def->sprite.anchor : def->ellipse.anchor;
    const rush_throw range = sprite ? def->sprite.length : def->ellipse.distance;
    const Vec2 origin = {def->position.x + def->size.x * anchor.x,
                         def->position.y + def->size.y * anchor.y};
    const Lamp *lamp = builder->lamp;
    if (!lamp->light)
        return (Stance){origin, lamp->direction,
                        range.max.set ? range.max.value : lamp->directional->def.shadow_length};

    const double radius = lamp->light->def.radius;
    const Vec2 offset = minus(origin, lamp->position);
    const double distance =
        length((Vec2){offset.x, offset.y / builder->scene->options.ground_aspect});
    return (Stance){origin, unit(offset),
                    mix(range.min, range.max.set ? range.max.value : radius,
                        smoothstep(saturate(distance / radius)))};
}

static Extent extent_of(Rect r)
{
    return (Extent){(float)r.left, (float)r.top, (float)r.right, (float)r.bottom};
}

/* A rectangle at any angle: (u, v) is at corner + u * across + v * down. */
typedef struct {
    Vec2 corner, across, down;
} Sheet;

/* `inked` is the part of (u, v) that the decal covers. */
static void add_decal(ShadowBuilder *builder, Decal decal, Sheet world, Rect inked,
                      const Wall *cut_to)
{
    const double least =
        1e-3; /* pixels; anything thinner is invisible, and would overflow floats */
    const Vec2 corner = from_light(builder, world.corner);
    const Vec2 across = times(world.across, builder->grid.scale),
               down = times(world.down, builder->grid.scale);
    if (dot(across, across) < least * least || dot(down, down) < least * least) return;

    const Vec2 start = along(along(corner, across, inked.left), down, inked.top);
    const Vec2 wide = times(across, inked.right - inked.left),
               high = times(down, inked.bottom - inked.top);
    const Rect bounds = rect_union(rect_between(start, plus(plus(start, wide), high)),
                                   rect_between(plus(start, wide), plus(start, high)));
    const Rect cut = cut_to ? snapped_from_light(builder, cut_to->object.bounds)
                            : (Rect){-1e30, -1e30, 1e30, 1e30};
    if (!rects_touch(bounds, builder->area)) return;

    const Vec2 u = times(across, 1 / dot(across, across)), v = times(down, 1 / dot(down, down));
    decal.place = (Placement){{(float)u.x, (float)u.y, (float)-dot(u, corner)},
                              {(float)v.x, (float)v.y, (float)-dot(v, corner)}};
    decal.cut = extent_of(cut);
    decal.ink = extent_of(inked);
    APPEND(builder, decals, decal);
    APPEND(builder, bounds, bounds);
}

/* The fractions of one side between which bilinear sampling finds the texels from..to. */
static Vec2 inked_range(const float texel[2], int32_t from, int32_t to)
{
    const double a = (from - 0.5 - texel[0]) / texel[1], b = (to + 0.5 - texel[0]) / texel[1];
    return (Vec2){saturate(min(a, b)), saturate(max(a, b))};
}

/* The top `share` of the caster's image. */
static void add_sprite(ShadowBuilder *builder, const rush_sprite_shape *sprite, Sheet sheet,
                       double share, const Wall *cut_to)
{
    const Image *image = image_of(builder->scene, sprite->image);
    if (!image || box_is_empty(image->ink)) return;
    const rush_pixel_rect source = source_of(image, sprite->source);
    const float width = (float)source.width, height = (float)source.height,
                shown = height * (float)share;
    const Decal decal = {.opacity = 1,
                         .quads = image->quads + source.y * image->width + source.x,
                         .stride = image->width,
                         .width = source.width,
                         .height = source.height,
                         .texel_x = {sprite->flip_x ? width : 0, sprite->flip_x ? -width : width},
                         .texel_y = {sprite->flip_y ? height : 0, sprite->flip_y ? -shown : shown}};
    const Box ink = box_moved(image->ink, -source.x, -source.y);
    const Vec2 u = inked_range(decal.texel_x, ink.left, ink.right),
               v = inked_range(decal.texel_y, ink.top, ink.bottom);
    if (u.x < u.y && v.x < v.y)
        add_decal(builder, decal, sheet, (Rect){u.x, v.x, u.y, v.y}, cut_to);
}

static void add_ellipse(ShadowBuilder *builder, const Caster *caster, Vec2 centre, double squash,
                        const Wall *cut_to)
{
    const Vec2 radii = times(caster->def.size, 0.5);
    add_decal(builder, (Decal){.opacity = (float)caster->def.ellipse.opacity},
              (Sheet){centre, {radii.x, 0}, {0, radii.y * squash}}, (Rect){-1, -1, 1, 1}, cut_to);
}

static void add_on_ground(ShadowBuilder *builder, const Caster *caster, Stance stance)
{
    if (caster->def.kind == RUSH_CASTER_ELLIPSE) {
        add_ellipse(builder, caster, along(stance.origin, stance.away, stance.length), 1, NULL);
        return;
    }
    const rush_sprite_shape *sprite = &caster->def.sprite;
    const Vec2 across = times(to_the_right(stance.away), caster->def.size.x),
               down = times(stance.away, -stance.length);
    const Vec2 corner =
        along(along(stance.origin, across, -sprite->offset.x), down, -sprite->offset.y);
    add_sprite(builder, sprite, (Sheet){corner, across, down}, 1, NULL);
}

/* The part of the shadow that passes the wall's foot stands up on it. */
static void add_sprite_on_wall(ShadowBuilder *builder, const Caster *caster, Stance stance,
                               const Wall *wall, double foot)
{
    const rush_options *options = &builder->scene->options;
    const rush_sprite_shape *sprite = &caster->def.sprite;
    const Vec2 across = times(to_the_right(stance.away), caster->def.size.x),
               run = times(stance.away, stance.length);
    if (run.y >= 0) return;
    const Vec2 left = along(stance.origin, across, -sprite->offset.x),
               right = along(stance.origin, across, 1 - sprite->offset.x);
    const double t_left = (foot - left.y) / run.y, t_right = (foot - right.y) / run.y;
    const double t = (t_left + t_right) / 2 + options->sprite_wall_intercept;
    if (max(t_left, t_right) < 0 || t >= 1) return;

    const double x_left = left.x + run.x * t_left, x_right = right.x + run.x * t_right;
    const Rect reach = rect_grown(wall->object.bounds, builder->margin / builder->grid.scale);
    if (max(x_left, x_right) < reach.left || min(x_left, x_right) > reach.right) return;
    const double whole = stance.length * options->sprite_wall_length, share = min(1 - t, 1);
    add_sprite(builder, sprite,
               (Sheet){{x_left, foot - whole * (1 - t)}, {x_right - x_left, 0}, {0, whole * share}},
               share, wall);
}

static void add_on_wall(ShadowBuilder *builder, const Caster *caster, Stance stance,
                        const Wall *wall)
{
    const double foot = foot_near(wall, caster);
    /* A figure that stands close to a wall overlaps it, and lighting-2d's rule lets
     * that wall off. */
    const bool behind = builder->scene->options.wall_shadows == RUSH_WALL_SHADOWS_FOOT &&
                        max(foot, wall->object.bounds.bottom) < stance.origin.y;
    if (!(behind | shades(caster, wall, foot))) return;
    if (caster->def.kind == RUSH_CASTER_SPRITE) {
        add_sprite_on_wall(builder, caster, stance, wall, foot);
        return;
    }
    const Vec2 centre = along(stance.origin, stance.away, stance.length);
    if (rects_meet(wall->object.bounds, rect_around(centre, times(caster->def.size, 0.25))))
        add_ellipse(builder, caster, centre, builder->scene->options.ellipse_wall_length, wall);
}

static bool throws_decal(const ShadowBuilder *builder, const Caster *caster)
{
    return !is_hard(caster) &&
           (!builder->lamp->light || rects_meet(caster->object.bounds, builder->lamp->box));
}

void rush_add_ground_decals(ShadowBuilder *builder)
{
    for (uint32_t i = 0; i < builder->near->caster_count; i++) {
        const Caster *caster = builder->near->casters[i];
        if (throws_decal(builder, caster))
            add_on_ground(builder, caster, stance_of(builder, caster));
    }
}

void rush_add_wall_decals(ShadowBuilder *builder, rush_wall_layer layer)
{
    const Neighbours *near = builder->near;
    for (uint32_t i = 0; i < near->caster_count; i++) {
        if (!throws_decal(builder, near->casters[i])) continue;
        const Stance stance = stance_of(builder, near->casters[i]);
        FOR_EACH (entry, builder->walls)
            if (entry->wall->def.layer == layer)
                add_on_wall(builder, near->casters[i], stance, entry->wall);
    }
}
