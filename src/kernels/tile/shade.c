#include "kernels/tile/decals.h"
#include "kernels/tile/halo.h"
#include "kernels/tile/penetration.h"
#include "kernels/tile/penumbras.h"

static void add_wedge_halo(const ShapeList *wedges, const Window *window, const Halo *halo,
                           Visibility *visibility)
{
    const Window coarse = coarse_window(halo, window, window->area);
    /* An edge in the window is in the wider one too. */
    const Shade shade = visibility->shade == PARTLY_SHADED
                            ? PARTLY_SHADED
                            : classify(wedges, footprint_of(&coarse), RAY_A);
    if (shade == HIDDEN) visibility->shade = HIDDEN;
    if (shade != PARTLY_SHADED) return;
    Plane shape;
    draw_wedges(wedges, &coarse, &shape);
    draw_halo(halo, &shape, &coarse, window->area, plane_to_darken(visibility, window));
}

static void add_decal_halo(const ShapeList *decals, int32_t index, const Window *window, Box cut,
                           const Halo *halo, Visibility *visibility)
{
    /* Only the coarse samples near the decal are drawn and blurred, into only the
     * fine ones near. */
    Window coarse = coarse_window(halo, window, cut);
    const Box inked = samples_near_decal(decals, index, &coarse);
    if (box_is_empty(inked)) return;
    cut = rows_made_from(halo, inked, cut);
    if (box_is_empty(cut)) return;
    coarse = coarse_window(halo, window, cut);
    coarse.area.left = inked.left;
    coarse.area.right = inked.right;

    Plane shape;
    fill_rows(&shape, coarse.area.top, coarse.area.bottom, ONE);
    draw_decal((const Decal *)decals->items + index, &coarse, box_overlap(inked, coarse.area),
               &shape);
    draw_halo(halo, &shape, &coarse, cut, plane_to_darken(visibility, window));
}

static void add_decal(const ShapeList *decals, int32_t index, const Window *window,
                      const Halo *halo, Visibility *visibility)
{
    const Decal *decal = (const Decal *)decals->items + index;
    const Box cut = samples_within(decal->cut, window);
    if (box_is_empty(cut)) return;
    const Box inked = box_overlap(cut, samples_near_decal(decals, index, window));
    if (!box_is_empty(inked)) draw_decal(decal, window, inked, plane_to_darken(visibility, window));
    if (halo) add_decal_halo(decals, index, window, cut, halo, visibility);
}

/* All but the hard wedges themselves. `wedge_halo` is NULL if they need none. */
INLINE Shade shade_further(const Shadows *shadows, const Window *window, const Halo *halo,
                           const Halo *wedge_halo, Visibility visibility)
{
    if (shadows->penumbras.count > 0 && visibility.shade != HIDDEN)
        shade_by_penumbras(shadows, window, &visibility);
    if (wedge_halo && shadows->wedges_have_halo && visibility.shade != HIDDEN)
        add_wedge_halo(&shadows->wedges, window, wedge_halo, &visibility);
    if (shadows->bodies.count > 0) penetrate(shadows, window, &visibility);
    if (visibility.shade == HIDDEN || shadows->decals.count == 0) return visibility.shade;

    const Window reach = halo ? coarse_window(halo, window, window->area) : *window;
    Candidates candidates = candidates_in(&shadows->decals, footprint_of(&reach));
    for (int32_t i; (i = next_candidate(&candidates)) >= 0;)
        add_decal(&shadows->decals, i, window, halo, &visibility);
    return visibility.shade;
}

static Shade shade(const Shadows *shadows, const Window *window, const Halo *halo, Plane *plane)
{
    return shade_further(shadows, window, halo, halo,
                         shade_by_wedges(&shadows->wedges, window, plane));
}

static Shade shade_surveyed(const Shadows *shadows, const Window *window, const Halo *halo,
                            bool wedges, Plane *plane)
{
    /* Then the wedges may be merely near, or may hide the window for light to penetrate. */
    if (wedges && (halo || shadows->bodies.count > 0)) return shade(shadows, window, halo, plane);
    if (wedges) draw_wedges(&shadows->wedges, window, plane);
    return shade_further(shadows, window, halo, NULL,
                         (Visibility){plane, wedges ? PARTLY_SHADED : UNSHADED});
}

const ShadeKernels KERNEL_TABLE(shade_kernels) = {shade, shade_surveyed};
