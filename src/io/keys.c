#include "io/keys.h"

/* Each table's rows are members of the struct that OWNER names. */
#define KEY(name_, type_, member_, ...)                                                            \
    {                                                                                              \
        .name = (name_), .type = VALUE_##type_, .member = #member_,                                \
        .offset = offsetof(OWNER, member_), __VA_ARGS__                                            \
    }

/* A key that stands for no one member. */
#define LOOSE(name_, type_, ...)                                                                   \
    {                                                                                              \
        .name = (name_), .type = VALUE_##type_, .member = "", __VA_ARGS__                          \
    }

#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define VECTOR(name, member) KEY(name, PAIR, member, .keys = vector_keys)

/* clang-format off */
#define OWNER rush_vec2
static const Key vector_keys[] = {KEY("x", NUMBER, x), KEY("y", NUMBER, y), {0}};
#undef OWNER

#define OWNER rush_pixel_rect
static const Key corner_keys[] = {KEY("x", INTEGER, x), KEY("y", INTEGER, y), {0}};
static const Key extent_keys[] = {KEY("x", INTEGER, width), KEY("y", INTEGER, height), {0}};
static const Key source_keys[] = {
    LOOSE("position", PAIR, .keys = corner_keys),
    LOOSE("size", PAIR, .keys = extent_keys),
    {0}};
#undef OWNER

/* ---- Objects ---- */

/* lighting-2d writes each object's class as its `type`. */
#define OBJECT_KEYS                                                                                \
    LOOSE("type", IGNORED),                                                                        \
    LOOSE("id", ID),                                                                               \
    KEY("enabled", BOOL, enabled)

/* Only grounds and walls are painted in order, but any object may have a `zIndex`. */
#define UNSORTED_OBJECT_KEYS                                                                       \
    OBJECT_KEYS,                                                                                   \
    VECTOR("position", position),                                                                  \
    LOOSE("zIndex", IGNORED)

#define RECEIVER_KEYS                                                                              \
    OBJECT_KEYS,                                                                                   \
    VECTOR("position", position),                                                                  \
    VECTOR("size", size),                                                                          \
    KEY("zIndex", NUMBER, z_index),                                                                \
    KEY("colour", OPTIONAL_COLOUR, art.colour),                                                    \
    KEY("spriteName", IMAGE, art.sprite),                                                          \
    KEY("normalMapName", IMAGE, art.normal_map),                                                   \
    KEY("specularMapName", IMAGE, art.specular_map),                                               \
    KEY("emissive", OPTIONAL_COLOUR, art.emissive),                                                \
    KEY("emissiveName", IMAGE, art.emissive_map)

#define OWNER rush_ground
static const Key ground_keys[] = {RECEIVER_KEYS, {0}};
#undef OWNER

#define OWNER rush_foot
static const Key foot_keys[] = {KEY("left", NUMBER, left), KEY("right", NUMBER, right), {0}};
#undef OWNER

#define OWNER rush_wall
static const Key wall_keys[] = {
    RECEIVER_KEYS,
    KEY("layer", CHOICE, layer, CHOICES("one", "two")),
    KEY("maskName", IMAGE, mask),
    KEY("source", GROUP, source, .keys = source_keys),
    KEY("flipX", BOOL, flip_x),
    KEY("flipY", BOOL, flip_y),
    KEY("spriteRepeat", BOOL, repeat),
    KEY("receiveLight", BOOL, receives_light),
    VECTOR("surfaceNormal", surface_normal),
    KEY("minFacing", NUMBER, min_facing),
    KEY("foot", PAIR, foot, .keys = foot_keys),
    {0}};
#undef OWNER

#define OWNER rush_highlight
static const Key highlight_keys[] = {
    UNSORTED_OBJECT_KEYS,
    VECTOR("size", size),
    KEY("colour", COLOUR, colour),
    KEY("spriteName", IMAGE, sprite),
    KEY("source", GROUP, source, .keys = source_keys),
    {0}};
#undef OWNER

#define CASTER_KEYS                                                                                \
    UNSORTED_OBJECT_KEYS,                                                                          \
    {"order", VALUE_NUMBER, .member = "order", .offset = offsetof(OrderedCaster, order)},          \
    KEY("category", BITS, category),                                                               \
    KEY("light", LIGHT, light)

#define HARD_CASTER_KEYS                                                                           \
    CASTER_KEYS,                                                                                   \
    KEY("includeRegionShadow", BOOL, shadows_itself),                                              \
    KEY("height", OPTIONAL_NUMBER, height)

#define OWNER rush_caster
static const Key box_keys[] = {HARD_CASTER_KEYS, VECTOR("size", size), {0}};

static const Key polygon_keys[] = {
    HARD_CASTER_KEYS,
    KEY("closed", BOOL, polygon.closed),
    KEY("rotation", NUMBER, polygon.rotation),
    KEY("points", POINTS, polygon, .keys = vector_keys),
    {0}};

static const Key tiles_keys[] = {
    HARD_CASTER_KEYS,
    VECTOR("tileSize", size),
    KEY("rows", ROWS, tiles),
    {0}};

static const Key sprite_keys[] = {
    CASTER_KEYS,
    VECTOR("size", size),
    KEY("shadowName", IMAGE, sprite.image),
    VECTOR("anchor", sprite.anchor),
    VECTOR("offset", sprite.offset),
    KEY("minShadowLength", NUMBER, sprite.length.min),
    KEY("maxShadowLength", OPTIONAL_NUMBER, sprite.length.max),
    KEY("source", GROUP, sprite.source, .keys = source_keys),
    KEY("flipX", BOOL, sprite.flip_x),
    KEY("flipY", BOOL, sprite.flip_y),
    {0}};

static const Key ellipse_keys[] = {
    CASTER_KEYS,
    VECTOR("size", size),
    VECTOR("anchor", ellipse.anchor),
    KEY("minShadowDistance", NUMBER, ellipse.distance.min),
    KEY("maxShadowDistance", OPTIONAL_NUMBER, ellipse.distance.max),
    KEY("alpha", NUMBER, ellipse.opacity),
    {0}};
#undef OWNER

#define OWNER rush_cone
static const Key cone_keys[] = {
    KEY("enabled", BOOL, enabled),
    KEY("direction", NUMBER, direction),
    KEY("innerAngle", NUMBER, inner_angle),
    KEY("outerAngle", NUMBER, outer_angle),
    {0}};
#undef OWNER

#define OWNER rush_flicker
static const Key flicker_keys[] = {
    KEY("amount", NUMBER, amount),
    KEY("sway", NUMBER, sway),
    KEY("rate", NUMBER, rate),
    KEY("seed", BITS, seed),
    {0}};
#undef OWNER

#define SHINING_KEYS                                                                               \
    KEY("colour", COLOUR, colour),                                                                 \
    KEY("strength", NUMBER, strength),                                                             \
    KEY("castShadows", BOOL, casts_shadows),                                                       \
    KEY("casterMask", BITS, caster_mask)

#define OWNER rush_light
static const Key light_keys[] = {
    UNSORTED_OBJECT_KEYS,
    KEY("radius", NUMBER, radius),
    KEY("intensity", NUMBER, core),
    SHINING_KEYS,
    KEY("falloff", CHOICE, falloff, CHOICES("linear", "quadratic", "smooth")),
    KEY("lift", NUMBER, lift),
    KEY("cone", CONE, cone, .keys = cone_keys),
    KEY("cookieName", IMAGE, cookie),
    KEY("rotation", NUMBER, rotation),
    KEY("flicker", GROUP, flicker, .keys = flicker_keys),
    KEY("wallLightingYOffset", OPTIONAL_NUMBER, wall_offset),
    KEY("sunManaged", BOOL, sun_managed),
    KEY("sourceRadius", NUMBER, source_radius),
    KEY("height", OPTIONAL_NUMBER, height),
    {"ignore", VALUE_CASTERS, .member = "ignored"},
    KEY("viewCone", BOOL, view_cone),
    KEY("hiddenColour", COLOUR, hidden_colour),
    {0}};
#undef OWNER

#define OWNER rush_directional_light
static const Key directional_light_keys[] = {
    OBJECT_KEYS,
    KEY("direction", NUMBER, direction),
    KEY("elevation", NUMBER, elevation),
    SHINING_KEYS,
    KEY("shadowLength", NUMBER, shadow_length),
    {0}};
#undef OWNER

/* ---- Settings ---- */

#define OWNER rush_camera
static const Key camera_keys[] = {
    VECTOR("position", position),
    VECTOR("anchor", anchor),
    KEY("scale", NUMBER, scale),
    KEY("pixelSnap", BOOL, pixel_snap),
    {0}};
#undef OWNER

#define OWNER rush_options
static const Key option_keys[] = {
    KEY("ambientLightColour", COLOUR, ambient.colour),
    KEY("ambientLightHighlightColour", OPTIONAL_COLOUR, ambient.highlight),
    KEY("ambientLightShadowColour", OPTIONAL_COLOUR, ambient.shadow),
    KEY("ambientLightDirection", NUMBER, ambient.direction),
    KEY("shaderEnabled", BOOL, shading.enabled),
    KEY("normalShading", CHOICE, shading.style, CHOICES("smooth", "bands")),
    KEY("shaderHighlightAlpha", NUMBER, shading.highlight_alpha),
    KEY("shaderShadowAlpha", NUMBER, shading.shadow_alpha),
    KEY("shaderSpecularAlpha", NUMBER, shading.specular_alpha),
    KEY("groundEverywhere", BOOL, ground_everywhere),
    KEY("groundAspect", NUMBER, ground_aspect),
    KEY("softShadowsEnabled", BOOL, soft_shadows),
    KEY("softShadowsAmount", NUMBER, soft_amount),
    KEY("penetration", NUMBER, penetration),
    KEY("imageSmoothingEnabled", BOOL, smooth_masks),
    KEY("implicitMasks", BOOL, implicit_masks),
    KEY("wallShadows", CHOICE, wall_shadows, CHOICES("foot", "rays")),
    KEY("wallLightingYOffset", NUMBER, wall_offset),
    KEY("wallLightingCutoffDistance", NUMBER, wall_cutoff),
    KEY("spriteWallShadowLengthFactor", NUMBER, sprite_wall_length),
    KEY("spriteWallShadowInterceptOffset", NUMBER, sprite_wall_intercept),
    KEY("circleWallShadowLengthFactor", NUMBER, ellipse_wall_length),
    KEY("lightBlend", CHOICE, light_blend, CHOICES("screen", "add", "max")),
    KEY("sceneBlend", CHOICE, scene_blend, CHOICES("multiply", "shadow", "additive", "canvas")),
    KEY("darknessColour", COLOUR, darkness),
    KEY("lightHighlight", NUMBER, light_highlight),
    KEY("showViewCones", BOOL, show_view_cones),
    KEY("dither", BOOL, dither),
    KEY("bands", INTEGER, bands),
    KEY("cellSize", NUMBER, cell_size),
    KEY("lightmapScale", INTEGER, lightmap_scale),
    {0}};
#undef OWNER

#define OWNER rush_day_key
static const Key day_key_keys[] = {
    KEY("time", NUMBER, time),
    KEY("colour", COLOUR, colour),
    KEY("highlightColour", OPTIONAL_COLOUR, highlight),
    KEY("shadowColour", OPTIONAL_COLOUR, shadow),
    {0}};
#undef OWNER

#define OWNER rush_sun
static const Key sun_keys[] = {
    KEY("enabled", BOOL, enabled),
    KEY("timeOfDay", NUMBER, time_of_day),
    KEY("maxIntensity", NUMBER, max_intensity),
    KEY("light", SUN_LIGHT, light),
    {"keys", VALUE_DAY_KEYS, .member = "keys", .keys = day_key_keys},
    {0}};
#undef OWNER

#define LIST(name, family_, keys_) LOOSE(name, LIST, .family = FAMILY_##family_, .keys = (keys_))
#define CASTERS(name, kind_, keys_)                                                                \
    LOOSE(name, LIST, .family = FAMILY_CASTER, .kind = RUSH_CASTER_##kind_, .keys = (keys_))

#define OWNER Settings
const Key rush_file_keys[] = {
    LOOSE("$schema", IGNORED),
    KEY("version", INTEGER, version),
    KEY("viewport", PAIR, viewport, .keys = extent_keys),
    KEY("time", NUMBER, time),
    KEY("camera", GROUP, camera, .keys = camera_keys),
    KEY("options", GROUP, options, .keys = option_keys),
    KEY("sun", SWITCHED_GROUP, sun, .keys = sun_keys),
    LIST("lights", LIGHT, light_keys),
    LIST("directionalLights", DIRECTIONAL_LIGHT, directional_light_keys),
    LIST(GROUNDS_KEY, GROUND, ground_keys),
    LIST("wallShadowReceivers", WALL, wall_keys),
    LIST("highlights", HIGHLIGHT, highlight_keys),
    CASTERS("regionShadowCasters", BOX, box_keys),
    CASTERS("polygonShadowCasters", POLYGON, polygon_keys),
    CASTERS("tileShadowCasters", TILES, tiles_keys),
    CASTERS("spriteShadowCasters", SPRITE, sprite_keys),
    CASTERS("circleShadowCasters", ELLIPSE, ellipse_keys),
    {0}};
#undef OWNER
/* clang-format on */
