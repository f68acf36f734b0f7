/* The baseline: the lighting model, without soft shadows and the shader, drawn in passes by a 2D
 * rasterizer.
 *
 *   peer SCENE.json --images DIR [--frames N] [--threads N] [-o OUT.png] [--view final|lightmap]
 *                   [--glow cached|gradient]
 *
 * A light is a colour times an 8-bit glow. Unshadowed, it is screened straight through its cached
 * glow image; shadowed, the glow is copied to a scratch surface and the shadows are erased from it
 * first. The wall layers are then laid over the ground layer through the walls' masks, and the
 * result is multiplied onto the picture.
 *
 * Kept between frames: glow images, masks resampled to their walls' sizes, the grids, which walls
 * overlap, and which region casters line up. The scene is converted to pixels at load; receivers
 * are snapped to whole pixels and glows to quarter pixels. Nothing is freed: the process draws one
 * scene and exits. */
#include "draw.h"

#include <jansson.h>
#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CELL = 128, STRIP = 32, BAND = 128, WARM_UP_FRAMES = 8, SCRATCH_SLOTS_WHEN_QUEUED = 16 };

#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *at;                                                                                  \
        int n, room;                                                                               \
    }
#define PUSH(list, ...)                                                                            \
    do {                                                                                           \
        if ((list).n == (list).room)                                                               \
            (list).at = realloc((list).at, ((list).room += (list).room + 2) * sizeof *(list).at);  \
        (list).at[(list).n++] = __VA_ARGS__;                                                       \
    } while (0)
#define EACH(item, list)                                                                           \
    for (__typeof__(*(list).at) *item = (list).at; item != (list).at + (list).n; item++)

typedef LIST(int) Ints;
typedef LIST(Box) Boxes;
typedef struct {
    double r, g, b, a;
} Colour;

static void die(const char *what, const char *detail)
{
    fprintf(stderr, "peer: %s: %s\n", what, detail);
    exit(1);
}

/* ---- Geometry ---- */

static int imin(int a, int b) { return a < b ? a : b; }
static int imax(int a, int b) { return a > b ? a : b; }
static double min(double a, double b) { return a < b ? a : b; }
static double max(double a, double b) { return a > b ? a : b; }
static double clamp01(double x) { return min(max(x, 0), 1); }
static double mix(double a, double b, double t) { return a + (b - a) * t; }
static Point along(Point p, Point d, double t) { return (Point){p.x + d.x * t, p.y + d.y * t}; }
static Point minus(Point a, Point b) { return (Point){a.x - b.x, a.y - b.y}; }
static double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
static double length(Point p) { return sqrt(p.x * p.x + p.y * p.y); }

static bool empty(Box b) { return b.x0 >= b.x1 || b.y0 >= b.y1; }
static Box cut(Box a, Box b)
{
    return (Box){imax(a.x0, b.x0), imax(a.y0, b.y0), imin(a.x1, b.x1), imin(a.y1, b.y1)};
}
static Box join(Box a, Box b)
{
    return (Box){imin(a.x0, b.x0), imin(a.y0, b.y0), imax(a.x1, b.x1), imax(a.y1, b.y1)};
}
static Box moved(Box b, int dx, int dy)
{
    return (Box){b.x0 + dx, b.y0 + dy, b.x1 + dx, b.y1 + dy};
}
static Box around(Rect r) { return (Box){floor(r.x0), floor(r.y0), ceil(r.x1), ceil(r.y1)}; }
static Box snapped(Rect r)
{
    return (Box){ceil(r.x0 - .5), ceil(r.y0 - .5), ceil(r.x1 - .5), ceil(r.y1 - .5)};
}
static bool meet(Rect a, Rect b)
{
    return a.x0 < b.x1 && b.x0 < a.x1 && a.y0 < b.y1 && b.y0 < a.y1;
}
static Rect centred(Point c, double rx, double ry)
{
    return (Rect){c.x - rx, c.y - ry, c.x + rx, c.y + ry};
}

static double distance_to(Rect r, Point p)
{
    return length(
        (Point){max(max(r.x0 - p.x, p.x - r.x1), 0), max(max(r.y0 - p.y, p.y - r.y1), 0)});
}

/* Removes a hole from a set of disjoint boxes. */
static void subtract(Boxes *set, Box hole)
{
    for (int i = set->n - 1; i >= 0; i--) {
        Box b = set->at[i], h = cut(b, hole);
        if (empty(h)) continue;
        set->at[i] = set->at[--set->n];
        Box rest[4] = {{b.x0, b.y0, b.x1, h.y0},
                       {b.x0, h.y1, b.x1, b.y1},
                       {b.x0, h.y0, h.x0, h.y1},
                       {h.x1, h.y0, b.x1, h.y1}};
        for (int k = 0; k < 4; k++)
            if (!empty(rest[k])) PUSH(*set, rest[k]);
    }
}

/* ---- A uniform grid of things that do not move ---- */

typedef struct {
    Boxes boxes;
    Box bounds;
    int columns, *first, *items;
} Grid;

static Box cells_of(const Grid *g, Box b)
{
    b = moved(cut(b, g->bounds), -g->bounds.x0, -g->bounds.y0);
    return empty(b) ? (Box){0}
                    : (Box){b.x0 / CELL, b.y0 / CELL, (b.x1 - 1) / CELL + 1, (b.y1 - 1) / CELL + 1};
}

static void grid_build(Grid *g)
{
    EACH(b, g->boxes) g->bounds = join(g->bounds, *b);
    Box all = cells_of(g, g->bounds);
    int cells = all.x1 * all.y1;
    g->columns = all.x1;
    g->first = calloc(cells + 1, sizeof(int));
    for (int pass = 0; pass < 2; pass++) { /* count, then fill each cell from its end */
        for (int i = g->boxes.n - 1; i >= 0; i--) {
            Box c = cells_of(g, g->boxes.at[i]);
            for (int y = c.y0; y < c.y1; y++)
                for (int x = c.x0; x < c.x1; x++) {
                    if (pass == 0)
                        g->first[y * g->columns + x]++;
                    else
                        g->items[--g->first[y * g->columns + x]] = i;
                }
        }
        if (pass == 0) {
            for (int i = 0; i < cells; i++) g->first[i + 1] += g->first[i];
            g->items = calloc(g->first[cells] + 1, sizeof(int));
        }
    }
}

static void grid_find(const Grid *g, Box box, Ints *found)
{
    Box c = cells_of(g, box);
    found->n = 0;
    for (int y = c.y0; y < c.y1; y++)
        for (int x = c.x0; x < c.x1; x++)
            for (int k = g->first[y * g->columns + x]; k < g->first[y * g->columns + x + 1]; k++) {
                Box both = cut(g->boxes.at[g->items[k]],
                               box); /* reported by the cell that holds this corner */
                if (!empty(both) && both.x0 >= g->bounds.x0 + x * CELL &&
                    both.y0 >= g->bounds.y0 + y * CELL)
                    PUSH(*found, g->items[k]);
            }
}

/* ---- The scene, in the pixels of its first frame ---- */

typedef struct {
    char *name;
    int w, h;
    uint8_t *rgba;
    Surface *alpha;
    Rect inked;
} Image;

/* A mask at its wall's size. No surface means 1 everywhere; crisp means that it holds only 0 and 1.
 */
typedef struct {
    const Image *image;
    int w, h;
    Surface *surface;
    bool crisp;
} Mask;

typedef struct {
    Rect rect;
    Box box;
    double z;
    int order, layer;
    bool has_colour, repeat, receives, has_mask;
    Colour colour;
    const Image *sprite;
    Mask mask;
    uint32_t ambient;
} Receiver;

/* Walls of one layer that overlap, and so must be lit together. Most groups are one wall. */
typedef struct {
    Box box;
    int layer;
    Ints walls;
    Boxes pieces; /* their rectangles, made disjoint */
    Ints facing;  /* the walls whose masks dim its light, apart from a simple group's own */
    bool simple;  /* one wall with a crisp mask */
} Group;

/* Casters in a row or column, which throw one shadow on the ground. That is exact if their own
 * rectangles are in it anyway, or lie under opaque walls. */
typedef struct {
    Rect rect;
    unsigned last_visit;
} Run;

typedef struct {
    Rect rect;
    bool included, has_one_below;
    Run *run;
} Region;
typedef struct {
    Rect rect;
    Point origin, offset;
    double near, far, alpha;
    Image *image;
} Caster; /* no image: a circle */
typedef struct {
    double radius, intensity, alpha;
    int phase_x, phase_y;
    Surface *surface;
} Glow;
typedef struct {
    Point home, position;
    double radius, intensity;
    Colour colour;
    bool casts;
    Glow glow;
} Light;

static struct {
    int width, height;
    double scale;
    Point world_origin;
    const char *image_dir;
    bool smooth;
    Colour ambient, highlight, shade;
    double ambient_direction, y_offset, cutoff, sprite_factor, sprite_intercept, circle_factor;
    LIST(Image *) images;
    LIST(Mask) masks;
    LIST(Receiver) grounds, walls;
    LIST(Group) groups;
    LIST(Region) regions;
    LIST(Caster) casters;
    LIST(Light) lights;
    Grid ground_grid, wall_grid, group_grid, region_grid, caster_grid;
} scene;

static double number(json_t *o, const char *key, double otherwise)
{
    json_t *v = json_object_get(o, key);
    return json_is_number(v) ? json_number_value(v) : otherwise;
}

static bool flag(json_t *o, const char *key, bool otherwise)
{
    json_t *v = json_object_get(o, key);
    return json_is_boolean(v) ? json_is_true(v) : otherwise;
}

static const char *text(json_t *o, const char *key, const char *otherwise)
{
    json_t *v = json_object_get(o, key);
    return json_is_string(v) ? json_string_value(v) : json_is_null(v) ? "" : otherwise;
}

static Point pair(json_t *o, const char *key, double x, double y)
{
    return (Point){number(json_object_get(o, key), "x", x),
                   number(json_object_get(o, key), "y", y)};
}

static Point position_of(json_t *o)
{
    return along(scene.world_origin, pair(o, "position", 0, 0), scene.scale);
}

static Rect rect_of(json_t *o, double side)
{
    Point p = position_of(o), q = along(p, pair(o, "size", side, side), scene.scale);
    return (Rect){p.x, p.y, q.x, q.y};
}

/* Hex, rgb(), rgba(), hsl() and the few names our scenes use. */
static Colour parse_colour(const char *s)
{
    static const char *const names[][2] = {
        {"black", "#000"}, {"white", "#fff"},   {"red", "#f00"},
        {"lime", "#0f0"},  {"blue", "#00f"},    {"yellow", "#ff0"},
        {"cyan", "#0ff"},  {"magenta", "#f0f"}, {"orange", "#ffa500"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!strcmp(s, names[i][0])) s = names[i][1];
    double c[4] = {0, 0, 0, 1}, h, sat, l;
    int digits = (int)strlen(s) - 1;
    if (s[0] == '#' && (digits == 3 || digits == 4 || digits == 6 || digits == 8)) {
        int bits = digits <= 4 ? 4 : 8, n = digits * 4 / bits, full = (1 << bits) - 1;
        unsigned long v = strtoul(s + 1, NULL, 16);
        for (int i = 0; i < n; i++) c[i] = (double)(v >> (n - 1 - i) * bits & full) / full;
    } else if (sscanf(s, "rgb%*[a(]%lf ,%lf ,%lf ,%lf", c, c + 1, c + 2, c + 3) >= 3) {
        for (int i = 0; i < 3; i++) c[i] /= 255;
    } else if (sscanf(s, "hsl%*[a(]%lf ,%lf%% ,%lf%% ,%lf", &h, &sat, &l, c + 3) >= 3) {
        for (int i = 0; i < 3; i++) {
            double k = fmod((12 - 4 * i) + h / 30, 12);
            c[i] = l / 100 -
                   sat / 100 * min(l / 100, 1 - l / 100) * max(-1, min(min(k - 3, 9 - k), 1));
        }
    } else {
        die("unknown colour", s);
    }
    return (Colour){c[0], c[1], c[2], c[3]};
}

static uint32_t packed(Colour c, double k)
{
    return (uint32_t)(c.r * k * 255 + .5) << 16 | (uint32_t)(c.g * k * 255 + .5) << 8 |
           (uint32_t)(c.b * k * 255 + .5);
}

static Image *image_named(const char *name)
{
    if (!*name) return NULL;
    EACH(known, scene.images)
    if (!strcmp((*known)->name, name)) return *known;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.png", scene.image_dir, name);
    Image *im = calloc(1, sizeof *im);
    im->name = strdup(name);
    im->rgba = stbi_load(path, &im->w, &im->h, NULL, 4);
    if (!im->rgba) die("cannot read", path);
    im->alpha = surface_new(im->w, im->h, ALPHA, 1);
    Rect ink = {im->w, im->h, 0, 0}; /* where bilinear sampling finds any alpha */
    for (int y = 0; y < im->h; y++)
        for (int x = 0; x < im->w; x++)
            if ((surface_row(im->alpha, y)[x] = im->rgba[(y * im->w + x) * 4 + 3]))
                ink = (Rect){min(ink.x0, x - .5), min(ink.y0, y - .5), max(ink.x1, x + 1.5),
                             max(ink.y1, y + 1.5)};
    im->inked = (Rect){max(ink.x0, 0), max(ink.y0, 0), min(ink.x1, im->w), min(ink.y1, im->h)};
    PUSH(scene.images, im);
    return im;
}

/* The texel coordinates of a pixel's centre in a receiver's image. */
static Point texel_at(const Receiver *r, const Image *im, int x, int y)
{
    if (r->repeat)
        return (Point){(x + .5 - scene.world_origin.x) / scene.scale,
                       (y + .5 - scene.world_origin.y) / scene.scale};
    return (Point){(x + .5 - r->rect.x0) / (r->rect.x1 - r->rect.x0) * im->w,
                   (y + .5 - r->rect.y0) / (r->rect.y1 - r->rect.y0) * im->h};
}

static const uint8_t *texel(const Image *im, bool repeat, double u, double v)
{
    int x = ceil(u) - 1, y = ceil(v) - 1; /* a canvas breaks ties downwards */
    x = repeat ? (x % im->w + im->w) % im->w : imin(imax(x, 0), im->w - 1);
    y = repeat ? (y % im->h + im->h) % im->h : imin(imax(y, 0), im->h - 1);
    return im->rgba + (y * im->w + x) * 4;
}

static Mask mask_for(const Receiver *wall, const Image *im)
{
    Box b = wall->box;
    Mask m = {im, b.x1 - b.x0, b.y1 - b.y0, NULL, true};
    bool shared = !wall->repeat && wall->rect.x0 == b.x0 && wall->rect.y0 == b.y0, opaque = true;
    EACH(known, scene.masks)
    if (shared && known->image == im && known->w == m.w && known->h == m.h) return *known;
    Surface *s = surface_new(m.w, m.h, ALPHA, 1);
    for (int y = 0; y < m.h; y++)
        for (int x = 0; x < m.w; x++) {
            Point t = texel_at(wall, im, b.x0 + x, b.y0 + y);
            int a = texel(im, wall->repeat, t.x, t.y)[3];
            if (scene.smooth) {
                double u = t.x - .5, v = t.y - .5, rows[2];
                for (int k = 0; k < 2; k++)
                    rows[k] = mix(texel(im, wall->repeat, floor(u) + .5, floor(v) + k + .5)[3],
                                  texel(im, wall->repeat, floor(u) + 1.5, floor(v) + k + .5)[3],
                                  u - floor(u));
                a = mix(rows[0], rows[1], v - floor(v)) + .5;
            }
            surface_row(s, y)[x] = a;
            opaque &= a == 255;
            m.crisp &= a == 0 || a == 255;
        }
    m.surface = opaque ? NULL : s;
    if (shared) PUSH(scene.masks, m);
    return m;
}

static Receiver read_receiver(json_t *o, int order, double side)
{
    const char *colour = text(o, "colour", "#ddd");
    Receiver r = {.rect = rect_of(o, side),
                  .z = number(o, "zIndex", 0),
                  .order = order,
                  .has_colour = *colour,
                  .repeat = true,
                  .sprite = image_named(text(o, "spriteName", ""))};
    r.box = snapped(r.rect);
    if (r.has_colour) r.colour = parse_colour(colour);
    return r;
}

static Receiver read_wall(json_t *o, int order)
{
    Receiver w = read_receiver(o, order, 64);
    w.repeat = flag(o, "spriteRepeat", false);
    w.receives = flag(o, "receiveLight", true);
    w.layer = !strcmp(text(o, "layer", "one"), "two");
    const Image *mask = w.has_colour || empty(w.box) ? NULL : image_named(text(o, "maskName", ""));
    w.has_mask = w.has_colour || mask;
    w.mask = mask ? mask_for(&w, mask) : (Mask){.crisp = true};
    Point n = pair(o, "surfaceNormal", 0, 0);
    double q =
        length(n)
            ? (n.x * cos(scene.ambient_direction) + n.y * sin(scene.ambient_direction)) / length(n)
            : 0;
    Colour a = scene.ambient, b = q < 0 ? scene.highlight : scene.shade;
    q = fabs(q);
    w.ambient =
        packed((Colour){mix(a.r, b.r, q), mix(a.g, b.g, q), mix(a.b, b.b, q), 1}, mix(a.a, b.a, q));
    return w;
}

static Caster read_caster(json_t *o, const char *near_key, double near, const char *far_key,
                          double far)
{
    Caster c = {.rect = rect_of(o, 64),
                .offset = pair(o, "offset", .5, .9),
                .alpha = number(o, "alpha", 1)};
    Point anchor = pair(o, "anchor", .5, .9);
    c.origin = (Point){mix(c.rect.x0, c.rect.x1, anchor.x), mix(c.rect.y0, c.rect.y1, anchor.y)};
    c.near = number(o, near_key, near) * scene.scale;
    c.far = json_is_null(json_object_get(o, far_key)) ? NAN : number(o, far_key, far) * scene.scale;
    return c;
}

static int by_paint_order(const void *pa, const void *pb)
{
    const Receiver *a = pa, *b = pb;
    if (a->z != b->z) return a->z < b->z ? -1 : 1;
    if (a->rect.y1 != b->rect.y1) return a->rect.y1 < b->rect.y1 ? -1 : 1;
    return a->order - b->order;
}

static int by_int(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int by_double(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void group_walls(void)
{
    Ints near = {0};
    bool *taken = calloc(scene.walls.n + 1, sizeof *taken);
    for (int i = 0; i < scene.walls.n; i++) {
        const Receiver *first = &scene.walls.at[i];
        if (taken[i] || empty(first->box)) continue;
        Group g = {.box = first->box, .layer = first->layer};
        PUSH(g.walls, i);
        taken[i] = true;
        for (int k = 0; k < g.walls.n; k++) {
            Box box = scene.walls.at[g.walls.at[k]].box;
            g.box = join(g.box, box);
            subtract(&g.pieces, box);
            PUSH(g.pieces, box);
            grid_find(&scene.wall_grid, box, &near);
            EACH(j, near)
            if (!taken[*j] && scene.walls.at[*j].layer == g.layer) {
                taken[*j] = true;
                PUSH(g.walls, *j);
            }
        }
        qsort(g.walls.at, g.walls.n, sizeof(int), by_int);
        g.simple = g.walls.n == 1 && first->mask.crisp;
        if (g.walls.n == 1 && !first->has_mask) continue;
        grid_find(&scene.wall_grid, g.box, &near);
        EACH(j, near)
        {
            const Receiver *w = &scene.walls.at[*j];
            bool hides_what_it_dims = w->layer > g.layer && w->mask.crisp;
            if (w->has_mask && !hides_what_it_dims && !(g.simple && w == first)) PUSH(g.facing, *j);
        }
        PUSH(scene.groups, g);
        PUSH(scene.group_grid.boxes, g.box);
    }
    grid_build(&scene.group_grid);
}

static bool can_join_a_run(const Region *r)
{
    static Ints near;
    static Boxes showing;
    if (r->run) return false;
    showing.n = 0;
    PUSH(showing, around(r->rect));
    grid_find(&scene.wall_grid, around(r->rect), &near);
    EACH(i, near)
    if (scene.walls.at[*i].has_mask && !scene.walls.at[*i].mask.surface)
        subtract(&showing, scene.walls.at[*i].box);
    return r->included || !showing.n;
}

/* Adds to the run one free caster that continues it along the given axis. */
static bool extend_run(Run *run, bool vertical)
{
    static Ints near;
    Rect k = run->rect;
    grid_find(&scene.region_grid, around((Rect){k.x0 - 1, k.y0 - 1, k.x1 + 1, k.y1 + 1}), &near);
    EACH(i, near)
    {
        Region *other = &scene.regions.at[*i];
        Rect o = other->rect;
        bool lined_up = vertical ? o.x0 == k.x0 && o.x1 == k.x1 && o.y0 <= k.y1 && o.y1 >= k.y0
                                 : o.y0 == k.y0 && o.y1 == k.y1 && o.x0 <= k.x1 && o.x1 >= k.x0;
        if (!lined_up || !can_join_a_run(other)) continue;
        run->rect = (Rect){min(k.x0, o.x0), min(k.y0, o.y0), max(k.x1, o.x1), max(k.y1, o.y1)};
        other->run = run;
        return true;
    }
    return false;
}

static void relate_regions(void)
{
    Ints near = {0};
    Run *runs = calloc(scene.regions.n + 1, sizeof *runs);
    EACH(r, scene.regions)
    {
        Rect k = r->rect;
        grid_find(&scene.region_grid, around((Rect){k.x0 - 1, k.y1, k.x1 + 1, k.y1 + 1}), &near);
        EACH(j, near)
        {
            Rect other = scene.regions.at[*j].rect;
            r->has_one_below |= other.y0 == k.y1 && other.x0 <= k.x1 && other.x1 >= k.x0;
        }
        if (!can_join_a_run(r)) continue;
        r->run = runs++;
        r->run->rect = k;
        bool vertical = !extend_run(r->run, false);
        while (extend_run(r->run, vertical)) continue;
    }
}

static void load_scene(const char *path)
{
    json_error_t error;
    json_t *root = json_load_file(path, 0, &error), *o;
    size_t i;
    if (!root) die(path, error.text);
    json_t *camera = json_object_get(root, "camera"), *options = json_object_get(root, "options");
    Point viewport = pair(root, "viewport", 0, 0);
    if (viewport.x < 1 || viewport.y < 1) die(path, "no viewport");
    if (flag(options, "softShadowsEnabled", false) || flag(options, "shaderEnabled", false))
        die(path, "soft shadows and the shader are out of scope");
    scene.width = viewport.x;
    scene.height = viewport.y;
    scene.scale = number(camera, "scale", 1);
    scene.world_origin = along((Point){viewport.x / 2, viewport.y / 2},
                               pair(camera, "position", 0, 0), -scene.scale);
    scene.smooth = flag(options, "imageSmoothingEnabled", true);
    scene.ambient = parse_colour(text(options, "ambientLightColour", "black"));
    scene.highlight = parse_colour(text(options, "ambientLightHighlightColour", "black"));
    scene.shade = parse_colour(text(options, "ambientLightShadowColour", "black"));
    scene.ambient_direction = number(options, "ambientLightDirection", 0);
    scene.y_offset = number(options, "wallLightingYOffset", -30) * scene.scale;
    scene.cutoff = number(options, "wallLightingCutoffDistance", 20) * scene.scale;
    scene.sprite_factor = number(options, "spriteWallShadowLengthFactor", .75);
    scene.sprite_intercept = number(options, "spriteWallShadowInterceptOffset", .1);
    scene.circle_factor = number(options, "circleWallShadowLengthFactor", .5);

    json_array_foreach (json_object_get(root, "groundShadowReceivers"), i, o)
        PUSH(scene.grounds, read_receiver(o, i, 256));
    json_array_foreach (json_object_get(root, "wallShadowReceivers"), i, o)
        PUSH(scene.walls, read_wall(o, i));
    json_array_foreach (json_object_get(root, "regionShadowCasters"), i, o)
        PUSH(scene.regions,
             (Region){rect_of(o, 64), flag(o, "includeRegionShadow", false), false, NULL});
    json_array_foreach (json_object_get(root, "spriteShadowCasters"), i, o) {
        Caster c = read_caster(o, "minShadowLength", 64, "maxShadowLength", 64);
        if ((c.image = image_named(text(o, "shadowName", "")))) PUSH(scene.casters, c);
    }
    json_array_foreach (json_object_get(root, "circleShadowCasters"), i, o)
        PUSH(scene.casters, read_caster(o, "minShadowDistance", 5, "maxShadowDistance", 20));
    json_array_foreach (json_object_get(root, "lights"), i, o) {
        Light l = {.home = position_of(o),
                   .radius = number(o, "radius", 100) * scene.scale,
                   .intensity = clamp01(number(o, "intensity", .2)),
                   .colour = parse_colour(text(o, "colour", "white")),
                   .casts = flag(o, "castShadows", true)};
        if (l.radius > 0) PUSH(scene.lights, l);
    }
    json_decref(root);

    if (scene.grounds.n) qsort(scene.grounds.at, scene.grounds.n, sizeof(Receiver), by_paint_order);
    if (scene.walls.n) qsort(scene.walls.at, scene.walls.n, sizeof(Receiver), by_paint_order);
    EACH(w, scene.walls) PUSH(scene.wall_grid.boxes, w->box);
    grid_build(&scene.wall_grid);
    group_walls();
    EACH(g, scene.grounds) PUSH(scene.ground_grid.boxes, g->box);
    EACH(r, scene.regions) PUSH(scene.region_grid.boxes, around(r->rect));
    EACH(c, scene.casters) PUSH(scene.caster_grid.boxes, around(c->rect));
    grid_build(&scene.ground_grid);
    grid_build(&scene.region_grid);
    grid_build(&scene.caster_grid);
    relate_regions();
}

/* ---- One frame ---- */

/* A region caster as one light sees it. Corners are numbered clockwise from the top left. */
typedef struct {
    const Region *region;
    Rect rect;
    int left, right;
    Point left_ray, right_ray;
} Silhouette;

/* A shadow on the ground: between its rays, everything further than `far` is dark. */
typedef struct {
    Silhouette of;
    double far;
} Wedge;

/* A sprite or circle caster as one light sees it: `reach` is the sprite's length or the ellipse's
 * distance. */
typedef struct {
    const Caster *caster;
    Point d;
    double reach;
} Throw;

/* A sprite or ellipse shadow, ready to be erased. */
typedef struct {
    Box clip;
    const Caster *caster;
    Affine place;
    Point outline[4], centre, radii;
} Shape;

static struct {
    int threads;
    bool cache_glows;
    Surface *lightmap, *wall_layers[2], *picture, *scratch;
    int scratch_width, scratch_height, shelf_x, shelf_y, shelf_height;
    int camera_x; /* whole pixels away from the first frame's */
    Box view;     /* the viewport, in the scene's coordinates */
    unsigned visit;
    Ints found;
    LIST(Glow) glows;
    LIST(Silhouette) silhouettes;
    LIST(Wedge) wedges;
    LIST(Throw) throws;
    LIST(Shape) shapes;
    LIST(Rect) spans;
    LIST(Point) points;
    Ints sizes;
} frame;

static Box on_screen(Box b) { return moved(b, -frame.camera_x, 0); }

static void draw_glow(Surface *dst, Box box, Point centre, const Light *l)
{
    Stop stops[17];
    int steps = l->colour.a < 1 ? 16 : 1; /* a translucent colour makes the falloff a parabola */
    double k = min(l->intensity, 1 - 1 / max(l->radius, 1));
    for (int i = 0; i <= steps; i++) {
        double t = (double)i / steps;
        stops[i] = (Stop){mix(k, 1, t), (1 - t) * mix(l->colour.a, 1, t)};
    }
    alpha_gradient(dst, box, centre, l->radius, stops, steps + 1);
}

/* A light's glow about some centre: the box it covers, and the cached image of that box if we keep
 * them. */
typedef struct {
    Light *light;
    Point centre;
    Box box;
    Surface *image;
} Disc;

static Disc disc_at(Light *l, Point centre)
{
    int qx = floor(centre.x * 4 + .5), qy = floor(centre.y * 4 + .5), r = ceil(l->radius);
    Glow want = {l->radius, l->intensity, l->colour.a, qx & 3, qy & 3, NULL};
    Box local = {0, 0, 2 * r + (want.phase_x > 0), 2 * r + (want.phase_y > 0)};
    Disc disc = {l, centre, moved(local, (qx >> 2) - r, (qy >> 2) - r), NULL};
    if (!frame.cache_glows) return disc;
    if (!l->glow.surface || l->glow.phase_x != want.phase_x || l->glow.phase_y != want.phase_y) {
        EACH(g, frame.glows)
        if (g->radius == want.radius && g->intensity == want.intensity && g->alpha == want.alpha &&
            g->phase_x == want.phase_x && g->phase_y == want.phase_y)
            want.surface = g->surface;
        if (!want.surface) {
            want.surface = surface_new(local.x1, local.y1, ALPHA, 1);
            draw_glow(want.surface, local, (Point){r + want.phase_x / 4., r + want.phase_y / 4.},
                      l);
            PUSH(frame.glows, want);
        }
        l->glow = want;
    }
    disc.image = l->glow.surface;
    return disc;
}

/* An alpha surface, and what to add to scene coordinates to get its own. */
typedef struct {
    Surface *surface;
    int dx, dy;
} Window;

static void sync_layers(void)
{
    surface_sync(frame.wall_layers[0]);
    surface_sync(frame.wall_layers[1]);
    surface_sync(frame.lightmap);
    frame.shelf_x = frame.shelf_y = frame.shelf_height = 0;
}

/* Single-threaded, every light reuses the same warm corner. Queued drawing reads the scratch later,
 * so it is handed out in shelves, and the queue is run when there are none left. */
static Window scratch_for(Box box)
{
    int w = box.x1 - box.x0, h = box.y1 - box.y0;
    if (frame.threads == 1) return (Window){frame.scratch, -box.x0, -box.y0};
    if (frame.shelf_x + w > frame.scratch_width) {
        frame.shelf_y += frame.shelf_height;
        frame.shelf_x = frame.shelf_height = 0;
    }
    if (frame.shelf_y + h > frame.scratch_height) sync_layers();
    Window window = {frame.scratch, frame.shelf_x - box.x0, frame.shelf_y - box.y0};
    frame.shelf_x += w;
    frame.shelf_height = imax(frame.shelf_height, h);
    return window;
}

/* The glow over a box: the cached image itself, unless something is to be erased from it. */
static Window glow_window(const Disc *disc, Box box, bool writable)
{
    if (disc->image && !writable) return (Window){disc->image, -disc->box.x0, -disc->box.y0};
    Window w = scratch_for(box);
    Box to = moved(box, w.dx, w.dy);
    if (disc->image)
        alpha_copy(w.surface, to, disc->image, box.x0 - disc->box.x0, box.y0 - disc->box.y0);
    else
        draw_glow(w.surface, to, (Point){disc->centre.x + w.dx, disc->centre.y + w.dy},
                  disc->light);
    return w;
}

static void screen(Surface *layer, Box box, uint32_t colour, Window w)
{
    if (!empty(box))
        light_screen(layer, on_screen(box), colour, w.surface, box.x0 + w.dx, box.y0 + w.dy);
}

static Point corner(Rect k, int i)
{
    return (Point){i == 1 || i == 2 ? k.x1 : k.x0, i < 2 ? k.y0 : k.y1};
}

/* False if p is inside the rectangle. */
static bool silhouette_of(const Region *region, Rect k, Point p, Silhouette *out)
{
    /* The grazed corners, left then right, for a light in each of the nine zones about a rectangle.
     */
    static const int grazed[3][3][2] = {
        {{1, 3}, {1, 0}, {2, 0}}, {{0, 3}, {-1, -1}, {2, 1}}, {{0, 2}, {3, 2}, {3, 1}}};
    const int *pick = grazed[(p.y > k.y0) + (p.y >= k.y1)][(p.x > k.x0) + (p.x >= k.x1)];
    *out = (Silhouette){
        region, k, pick[0], pick[1], minus(corner(k, pick[0]), p), minus(corner(k, pick[1]), p)};
    return pick[0] >= 0;
}

static void find_casters(const Light *l)
{
    Point p = l->position;
    Rect reach = centred(p, l->radius, l->radius);
    reach.y0 += min(scene.y_offset, 0);
    reach.y1 += max(scene.y_offset, 0);
    grid_find(&scene.region_grid, around(reach), &frame.found);
    EACH(i, frame.found)
    {
        const Region *region = &scene.regions.at[*i];
        Silhouette s;
        if (meet(region->rect, reach) && silhouette_of(region, region->rect, p, &s))
            PUSH(frame.silhouettes, s);
    }
    grid_find(&scene.caster_grid, around(reach), &frame.found);
    EACH(i, frame.found)
    {
        const Caster *c = &scene.casters.at[*i];
        Point away = minus(c->origin, p);
        double distance = length(away), u = clamp01(distance / l->radius);
        if (!meet(c->rect, reach) || (c->image && distance == 0)) continue;
        PUSH(frame.throws,
             (Throw){c, along((Point){0, 0}, away, distance ? 1 / distance : 0),
                     mix(c->near, isnan(c->far) ? l->radius : c->far, u * u * (3 - 2 * u))});
    }
}

/* Queues the image's first `rows` rows, if they reach the clip box and the disc. */
static void add_sprite(const Disc *disc, Box clip, const Caster *c, Affine place, double rows)
{
    Shape s = {.caster = c, .place = place};
    Rect ink = c->image->inked, bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    ink.y1 = min(ink.y1, rows);
    if (ink.y1 <= ink.y0 ||
        fabs(place.right.x * place.down.y - place.right.y * place.down.x) < 1e-4)
        return;
    for (int i = 0; i < 4; i++) {
        Point p =
            along(along(place.origin, place.right, corner(ink, i).x), place.down, corner(ink, i).y);
        bounds = (Rect){min(bounds.x0, p.x), min(bounds.y0, p.y), max(bounds.x1, p.x),
                        max(bounds.y1, p.y)};
        s.outline[i] = p;
    }
    s.clip = cut(clip, around(bounds));
    if (!empty(s.clip) && distance_to(bounds, disc->centre) < disc->light->radius)
        PUSH(frame.shapes, s);
}

static void add_ellipse(const Disc *disc, Box clip, const Caster *c, Point centre, double squash)
{
    Point radii = {(c->rect.x1 - c->rect.x0) / 2, (c->rect.y1 - c->rect.y0) / 2 * squash};
    Rect bounds = centred(centre, radii.x, radii.y);
    clip = cut(clip, around(bounds));
    if (radii.x > 0 && radii.y > 0 && !empty(clip) &&
        distance_to(bounds, disc->centre) < disc->light->radius)
        PUSH(frame.shapes, (Shape){.clip = clip, .caster = c, .centre = centre, .radii = radii});
}

static void erase_shapes(Window w)
{
    Point shift = {w.dx, w.dy};
    EACH(s, frame.shapes)
    {
        Box clip = moved(s->clip, w.dx, w.dy);
        if (!s->caster->image) {
            alpha_erase_ellipse(w.surface, clip, along(s->centre, shift, 1), s->radii,
                                s->caster->alpha);
            continue;
        }
        s->place.origin = along(s->place.origin, shift, 1);
        for (int i = 0; i < 4; i++) s->outline[i] = along(s->outline[i], shift, 1);
        alpha_erase_image(w.surface, clip, s->caster->image->alpha, s->place, s->outline);
    }
}

static void find_wedges(const Light *l)
{
    Point p = l->position;
    Rect reach = centred(p, l->radius, l->radius);
    frame.wedges.n = 0;
    frame.visit++;
    EACH(s, frame.silhouettes)
    {
        Wedge w = {*s, 0};
        Run *run = s->region->run;
        if (distance_to(s->rect, p) >= l->radius) continue;
        if (run && distance_to(run->rect, p) > 0) {
            if (run->last_visit == frame.visit) continue;
            run->last_visit = frame.visit;
            Rect k = run->rect;
            k = (Rect){max(k.x0, reach.x0), max(k.y0, reach.y0), min(k.x1, reach.x1),
                       min(k.y1, reach.y1)};
            silhouette_of(s->region, k, p, &w.of);
        }
        Rect k = w.of.rect;
        w.far = length((Point){max(p.x - k.x0, k.x1 - p.x), max(p.y - k.y0, k.y1 - p.y)});
        if (length(w.of.left_ray) > 0 && length(w.of.right_ray) > 0) PUSH(frame.wedges, w);
    }
}

/* Whether the wedges already darken everything between two rays from `near` outwards. */
static bool in_shadow(Point left, Point right, double near)
{
    for (bool advanced = true; advanced;) {
        advanced = false;
        EACH(w, frame.wedges)
        {
            if (w->far > near || cross(w->of.left_ray, left) < 0 ||
                cross(left, w->of.right_ray) <= 0)
                continue;
            left = w->of.right_ray;
            if (cross(left, right) <= 0) return true;
            advanced = true;
        }
    }
    return false;
}

/* The caster's outline from its left corner to its right one, then out past the disc and back. */
static void add_region_shadow(const Light *l, const Wedge *w)
{
    const Silhouette *s = &w->of;
    Point p = l->position;
    double left = length(s->left_ray), right = length(s->right_ray), far = max(l->radius, w->far);
    if (in_shadow(s->left_ray, s->right_ray, distance_to(s->rect, p))) return;
    int start = frame.points.n;
    for (int i = s->left;; i = (i + (s->region->included || s->region->run ? 3 : 1)) & 3) {
        PUSH(frame.points, corner(s->rect, i));
        if (i == s->right) break;
    }
    Point a = along((Point){0, 0}, s->left_ray, 1 / left),
          b = along((Point){0, 0}, s->right_ray, 1 / right);
    double cos_half = length(along(a, b, 1)) / 2;
    bool wide = cos_half < .8;
    far = far / (wide ? sqrt((1 + cos_half) / 2) : cos_half) + 1;
    PUSH(frame.points, along(p, b, far));
    if (wide) {
        Point middle = {b.y - a.y, a.x - b.x};
        PUSH(frame.points, along(p, middle, far / length(middle)));
    }
    PUSH(frame.points, along(p, a, far));
    PUSH(frame.sizes, frame.points.n - start);
}

static void light_ground(Light *l)
{
    Disc disc = disc_at(l, l->position);
    Box box = cut(disc.box, frame.view);
    if (empty(box)) return;
    frame.points.n = frame.sizes.n = frame.shapes.n = 0;
    find_wedges(l);
    EACH(w, frame.wedges) add_region_shadow(l, w);
    EACH(t, frame.throws)
    {
        const Caster *c = t->caster;
        Point e = {-t->d.y, t->d.x}, zero = {0, 0};
        double width = c->rect.x1 - c->rect.x0;

        /* The shadow lies beyond `near` along d, and within `half` of that line. */
        double half = c->image ? width * max(c->offset.x, 1 - c->offset.x)
                               : max(width, c->rect.y1 - c->rect.y0) / 2;
        double near = length(minus(c->origin, l->position)) +
                      (c->image ? t->reach * (c->offset.y - 1) : t->reach - half);
        Point base = along(zero, t->d, near);
        if (near > 0 && in_shadow(along(base, e, -half), along(base, e, half), near)) continue;

        if (!c->image) {
            add_ellipse(&disc, box, c, along(c->origin, t->d, t->reach), 1);
            continue;
        }
        Affine place = {
            along(along(c->origin, e, -width * c->offset.x), t->d, t->reach * c->offset.y),
            along(zero, e, width / c->image->w), along(zero, t->d, -t->reach / c->image->h)};
        add_sprite(&disc, box, c, place, c->image->h);
    }

    Window w = glow_window(&disc, box, frame.sizes.n || frame.shapes.n);
    if (frame.sizes.n) {
        EACH(p, frame.points) *p = (Point){p->x + w.dx, p->y + w.dy};
        alpha_erase_polygons(w.surface, moved(box, w.dx, w.dy), frame.points.at, frame.sizes.at,
                             frame.sizes.n);
    }
    erase_shapes(w);

    uint32_t colour = packed(l->colour, 1);
    if (l->radius < 2 * STRIP) {
        screen(frame.lightmap, box, colour, w);
        return;
    }
    for (int y = box.y0; y < box.y1;
         y += STRIP) { /* in strips, to leave out the box's dark corners */
        double dy = max(max(y - disc.centre.y, disc.centre.y - (y + STRIP)), 0);
        double half = sqrt(max(l->radius * l->radius - dy * dy, 0));
        screen(frame.lightmap,
               cut(box, around((Rect){disc.centre.x - half, y, disc.centre.x + half, y + STRIP})),
               colour, w);
    }
}

static double turned_away(const Receiver *wall, const Light *l)
{
    return wall->receives ? clamp01((wall->rect.y1 - l->position.y) / scene.cutoff) : 1;
}

/* Adds the wall's region shadows to frame.spans, merged where they touch. */
static void add_wall_spans(const Light *l, const Receiver *wall, Box clip)
{
    Rect w = wall->rect;
    double foot = w.y1, rise = foot - l->position.y;
    int start = frame.spans.n;
    EACH(s, frame.silhouettes)
    {
        Rect k = s->region->rect;
        Point a = s->left_ray, b = s->right_ray;
        if (foot > k.y1 || (a.y >= 0 && b.y >= 0) || meet(w, k)) continue;
        if (foot == k.y1 && !s->region->has_one_below) continue;
        if (foot >= k.y0 &&
            ((k.x1 <= w.x0 && a.x <= 0 && b.x <= 0) || (k.x0 >= w.x1 && a.x >= 0 && b.x >= 0)))
            continue;
        double x0 = max(a.y < 0 ? l->position.x + a.x * rise / a.y : w.x0, clip.x0);
        double x1 = min(b.y < 0 ? l->position.x + b.x * rise / b.y : w.x1, clip.x1);
        if (x0 >= x1) continue;
        for (int i = frame.spans.n - 1; i >= start; i--) {
            Rect other = frame.spans.at[i];
            if (other.x0 > x1 + 1e-6 || other.x1 < x0 - 1e-6) continue;
            x0 = min(x0, other.x0);
            x1 = max(x1, other.x1);
            frame.spans.at[i] = frame.spans.at[--frame.spans.n];
        }
        PUSH(frame.spans, (Rect){x0, clip.y0, x1, clip.y1});
    }
}

static void add_wall_shapes(const Disc *disc, const Receiver *wall, Box clip)
{
    double foot = wall->rect.y1;
    EACH(t, frame.throws)
    {
        const Caster *c = t->caster;
        double width = c->rect.x1 - c->rect.x0;
        if (foot > c->rect.y1 || meet(wall->rect, c->rect)) continue;
        if (!c->image) {
            Point centre = along(c->origin, t->d, t->reach);
            if (meet(wall->rect, centred(centre, width / 4, (c->rect.y1 - c->rect.y0) / 4)))
                add_ellipse(disc, clip, c, centre, scene.circle_factor);
            continue;
        }
        if (t->d.y >= 0 || t->reach <= 0) continue;
        Point e = {-t->d.y, t->d.x};
        Point left = along(c->origin, e, -width * c->offset.x), right = along(left, e, width);
        double to_left = (foot - left.y) / t->d.y, to_right = (foot - right.y) / t->d.y;
        double shown = 1 - ((to_left + to_right) / 2 / t->reach + scene.sprite_intercept);
        if ((to_left < 0 && to_right < 0) || shown <= 0) continue;
        double x0 = left.x + t->d.x * to_left, x1 = right.x + t->d.x * to_right,
               height = t->reach * scene.sprite_factor;
        if (max(x0, x1) <= clip.x0 || min(x0, x1) >= clip.x1) continue;
        Affine place = {
            {x0, foot - height * shown}, {(x1 - x0) / c->image->w, 0}, {0, height / c->image->h}};
        add_sprite(disc, clip, c, place, shown * c->image->h);
    }
}

static void light_group(const Disc *disc, const Group *g)
{
    const Light *l = disc->light;
    double strength = g->simple ? 1 - turned_away(&scene.walls.at[g->walls.at[0]], l) : 1;
    Box box = cut(cut(g->box, disc->box), frame.view);
    if (strength == 0 ||
        distance_to((Rect){box.x0, box.y0, box.x1, box.y1}, disc->centre) >= l->radius)
        return;

    frame.spans.n = frame.shapes.n = 0;
    EACH(i, g->walls)
    {
        const Receiver *wall = &scene.walls.at[*i];
        Box clip = cut(wall->box, box);
        if (!wall->receives || empty(clip)) continue;
        add_wall_spans(l, wall, clip);
        if (g->walls.n == 1 && frame.spans.n == 1 && frame.spans.at->x0 <= box.x0 &&
            frame.spans.at->x1 >= box.x1)
            return;
        add_wall_shapes(disc, wall, clip);
    }
    bool dimmed = false;
    EACH(i, g->facing) dimmed |= turned_away(&scene.walls.at[*i], l) > 0;

    Window w = glow_window(disc, box, dimmed || frame.spans.n || frame.shapes.n);
    EACH(i, g->facing)
    {
        const Receiver *wall = &scene.walls.at[*i];
        Box b = cut(wall->box, box);
        double f = turned_away(wall, l);
        if (f > 0 && !empty(b))
            alpha_erase_mask(w.surface, moved(b, w.dx, w.dy), wall->mask.surface,
                             b.x0 - wall->box.x0, b.y0 - wall->box.y0, f);
    }
    EACH(s, frame.spans)
    alpha_erase_rect(w.surface, (Rect){s->x0 + w.dx, s->y0 + w.dy, s->x1 + w.dx, s->y1 + w.dy});
    erase_shapes(w);
    EACH(piece, g->pieces)
    screen(frame.wall_layers[g->layer], cut(*piece, box), packed(l->colour, strength), w);
}

static void draw_light(Light *l)
{
    frame.silhouettes.n = frame.throws.n = 0;
    if (l->casts) find_casters(l);
    light_ground(l);
    Disc disc = disc_at(l, (Point){l->position.x, l->position.y + scene.y_offset});
    grid_find(&scene.group_grid, cut(disc.box, frame.view), &frame.found);
    EACH(i, frame.found) light_group(&disc, &scene.groups.at[*i]);
}

/* Such a group is only ever its ambient colour, so it needs no wall layer. */
static bool never_lit(const Group *g)
{
    return g->simple && !scene.walls.at[g->walls.at[0]].receives;
}

/* Sets the three layers to their ambient light. */
static void begin_rows(Box rows)
{
    light_fill(frame.lightmap, on_screen(rows), packed(scene.ambient, scene.ambient.a), NULL, 0, 0);
    grid_find(&scene.group_grid, rows, &frame.found);
    EACH(i, frame.found)
    {
        const Group *g = &scene.groups.at[*i];
        if (never_lit(g)) continue;
        EACH(j, g->walls)
        {
            Box b = cut(scene.walls.at[*j].box, rows);
            if (!empty(b))
                light_fill(frame.wall_layers[g->layer], on_screen(b), scene.walls.at[*j].ambient,
                           NULL, 0, 0);
        }
    }
}

/* Turns the ground layer into the lightmap, and multiplies it onto the picture. */
static void finish_rows(Box rows)
{
    static Boxes bare, covered; /* without ground and with it */
    bare.n = covered.n = 0;
    PUSH(bare, rows);
    PUSH(covered, rows);
    grid_find(&scene.ground_grid, rows, &frame.found);
    EACH(i, frame.found) subtract(&bare, scene.grounds.at[*i].box);
    EACH(b, bare)
    {
        subtract(&covered, *b);
        light_clear(frame.lightmap, on_screen(*b));
    }

    surface_sync(frame.wall_layers[0]);
    surface_sync(frame.wall_layers[1]);
    grid_find(&scene.group_grid, rows, &frame.found);
    for (int layer = 0; layer < 2; layer++) EACH(i, frame.found)
        {
            const Group *g = &scene.groups.at[*i];
            if (g->layer != layer) continue;
            EACH(j, g->walls)
            {
                const Receiver *wall = &scene.walls.at[*j];
                Box b = cut(wall->box, rows);
                int sx = b.x0 - wall->box.x0, sy = b.y0 - wall->box.y0;
                if (empty(b) || !wall->has_mask) continue;
                if (never_lit(g))
                    light_fill(frame.lightmap, on_screen(b), wall->ambient, wall->mask.surface, sx,
                               sy);
                else
                    light_over(frame.lightmap, on_screen(b), frame.wall_layers[layer],
                               wall->mask.surface, sx, sy);
            }
        }
    sync_layers();

    EACH(b, bare) light_multiply(frame.picture, on_screen(*b), frame.lightmap, false);
    EACH(b, covered) light_multiply(frame.picture, on_screen(*b), frame.lightmap, true);
    surface_sync(frame.picture);
}

/* For the caches' sake the frame is swept from the top: each light is drawn whole when the sweep
 * reaches it, and rows are begun just before their first light and finished just after their last.
 * Queued drawing does its own banding. */
static void draw_frame(void)
{
    typedef struct {
        Light *light;
        int bottom;
    } Visible;
    static LIST(Visible) * bins; /* by the band of the light's top, then by its column */
    int band = frame.threads > 1 ? scene.height : BAND, columns = (scene.width + CELL - 1) / CELL;
    if (!bins) bins = calloc((scene.height / band + 1) * columns, sizeof *bins);
    Box view = frame.view = (Box){frame.camera_x, 0, frame.camera_x + scene.width, scene.height};

    Rect seen = {view.x0, view.y0 - max(scene.y_offset, 0), view.x1,
                 view.y1 - min(scene.y_offset, 0)};
    EACH(l, scene.lights)
    {
        Rect r = centred(l->position, l->radius, l->radius);
        if (!meet(seen, r)) continue;
        int top = max(r.y0 + min(scene.y_offset, 0) - 2, 0),
            bottom = min(r.y1 + max(scene.y_offset, 0) + 3, view.y1);
        int column = min(max(l->position.x - view.x0, 0), scene.width - 1) / CELL;
        PUSH(bins[top / band * columns + column], (Visible){l, bottom});
    }

    for (int y = 0, begun = 0; y < view.y1; y += band) {
        __typeof__(bins) row = bins + y / band * columns;
        int end = imin(y + band, view.y1), needed = end;
        for (int x = 0; x < columns; x++) EACH(v, row[x]) needed = imax(needed, v->bottom);
        if (needed > begun) begin_rows((Box){view.x0, begun, view.x1, needed});
        begun = imax(begun, needed);
        for (int x = 0; x < columns; x++) {
            EACH(v, row[x]) draw_light(v->light);
            row[x].n = 0;
        }
        finish_rows((Box){view.x0, y, view.x1, end});
    }
}

static void make_surfaces(void)
{
    int side = 1, slots = frame.threads > 1 ? SCRATCH_SLOTS_WHEN_QUEUED : 1;
    EACH(l, scene.lights) side = imax(side, 2 * (int)ceil(l->radius) + 1);
    frame.scratch_width = imin(side, scene.width);
    frame.scratch_height = imin(side, scene.height) * slots;
    frame.scratch = surface_new(frame.scratch_width, frame.scratch_height, ALPHA, 1);
    frame.lightmap = surface_new(scene.width, scene.height, LIGHT, frame.threads);
    frame.picture = surface_new(scene.width, scene.height, PICTURE, frame.threads);
    for (int i = 0; i < 2; i++)
        frame.wall_layers[i] = surface_new(scene.width, scene.height, LIGHT, frame.threads);
}

/* ---- Untimed: the unlit picture, the motion, the output ---- */

static void paint_over(uint32_t *pixel, Colour c)
{
    uint32_t src = (uint32_t)(c.a * 255 + .5) << 24 | packed(c, c.a), out = 0;
    for (int shift = 0; shift < 32; shift += 8)
        out |= (uint32_t)min((src >> shift & 255) + (*pixel >> shift & 255) * (1 - c.a) + .5, 255)
               << shift;
    *pixel = out;
}

static void paint_receiver(uint32_t *picture, const Receiver *r)
{
    Box b = cut(r->box, (Box){0, 0, scene.width, scene.height});
    for (int y = b.y0; y < b.y1; y++)
        for (int x = b.x0; x < b.x1; x++) {
            uint32_t *pixel = &picture[(size_t)y * scene.width + x];
            if (r->has_colour) paint_over(pixel, r->colour);
            if (!r->sprite) continue;
            Point at = texel_at(r, r->sprite, x, y);
            const uint8_t *t = texel(r->sprite, r->repeat, at.x, at.y);
            paint_over(pixel, (Colour){t[0] / 255., t[1] / 255., t[2] / 255., t[3] / 255.});
        }
}

/* Frame 0 is the scene as written. After it, each light walks a small loop and the camera swings, a
 * pixel a frame. */
static void prepare_frame(int n, const uint32_t *unlit)
{
    static const Point loop[8] = {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}};
    for (int y = 0; y < scene.height; y++) {
        uint32_t *row = (uint32_t *)surface_row(frame.picture, y);
        for (int x = 0, width = scene.width; x < width; x++)
            row[x] = unlit[(size_t)y * width + x] | 0xff000000;
    }
    frame.camera_x = 4 - abs(n % 8 - 4);
    for (int i = 0; i < scene.lights.n; i++)
        scene.lights.at[i].position =
            along(scene.lights.at[i].home, minus(loop[(n + i) % 8], loop[i % 8]), 1);
}

/* The final frame is lit as if on black, and gets the unlit picture's alpha back here. */
static void save(const char *path, bool lightmap, const uint32_t *unlit)
{
    uint8_t *rgba = malloc((size_t)scene.width * scene.height * 4), *out = rgba;
    for (int y = 0; y < scene.height; y++)
        for (int x = 0; x < scene.width; x++, unlit++) {
            uint32_t p = ((uint32_t *)surface_row(lightmap ? frame.lightmap : frame.picture, y))[x];
            p = lightmap ? light_decode(p) : (p & 0xffffff) | (*unlit & 0xff000000);
            int a = p >> 24;
            for (int shift = 16; shift >= 0; shift -= 8)
                *out++ = a ? imin(((p >> shift & 255) * 255 + a / 2) / a, 255) : 0;
            *out++ = a;
        }
    if (!stbi_write_png(path, scene.width, scene.height, 4, rgba, scene.width * 4))
        die("cannot write", path);
}

static double now_ms(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

int main(int argc, char **argv)
{
    const char *usage = "peer SCENE.json --images DIR [--frames N] [--threads N] [-o OUT.png] "
                        "[--view final|lightmap] "
                        "[--glow cached|gradient]";
    const char *path = NULL, *out = NULL, *view = "final", *glow = "cached";
    int frames = 100;
    frame.threads = 1;
    for (int i = 1; i < argc; i++) {
        const char *arg = argv[i];
        if (arg[0] != '-')
            path = arg;
        else if (++i == argc)
            die("usage", usage);
        else if (!strcmp(arg, "--images"))
            scene.image_dir = argv[i];
        else if (!strcmp(arg, "--frames"))
            frames = atoi(argv[i]);
        else if (!strcmp(arg, "--threads"))
            frame.threads = atoi(argv[i]);
        else if (!strcmp(arg, "--view"))
            view = argv[i];
        else if (!strcmp(arg, "--glow"))
            glow = argv[i];
        else if (!strcmp(arg, "-o"))
            out = argv[i];
        else
            die("usage", usage);
    }
    frame.cache_glows = !strcmp(glow, "cached");
    if (!path || !scene.image_dir || frames < 1 || frame.threads < 1 ||
        (strcmp(view, "final") && strcmp(view, "lightmap")) ||
        (!frame.cache_glows && strcmp(glow, "gradient")))
        die("usage", usage);
    if (frame.threads > 1 && !backend_has_threads) die(backend_name, "has no threaded mode");

    load_scene(path);
    make_surfaces();
    uint32_t *unlit = calloc((size_t)scene.width * scene.height, sizeof *unlit);
    EACH(g, scene.grounds) paint_receiver(unlit, g);
    EACH(w, scene.walls) paint_receiver(unlit, w);

    double *wall = calloc(frames, sizeof *wall), *cpu = calloc(frames, sizeof *cpu);
    for (int i = -WARM_UP_FRAMES; i < frames; i++) {
        prepare_frame(i + WARM_UP_FRAMES, unlit);
        double cpu_start = now_ms(CLOCK_THREAD_CPUTIME_ID), start = now_ms(CLOCK_MONOTONIC);
        draw_frame();
        if (i < 0) continue;
        wall[i] = now_ms(CLOCK_MONOTONIC) - start;
        cpu[i] = now_ms(CLOCK_THREAD_CPUTIME_ID) - cpu_start;
    }
    qsort(wall, frames, sizeof *wall, by_double);
    qsort(cpu, frames, sizeof *cpu, by_double);
    printf("{\"backend\": \"%s\", \"threads\": %d, \"frames\": %d, \"median_ms\": %.3f, "
           "\"min_ms\": %.3f, "
           "\"thread_cpu_median_ms\": %.3f}\n",
           backend_name, frame.threads, frames, wall[frames / 2], wall[0], cpu[frames / 2]);

    if (out) {
        prepare_frame(0, unlit);
        draw_frame();
        save(out, !strcmp(view, "lightmap"), unlit);
    }
    return 0;
}
