#include "shine/halo.h"

#include <string.h>

void rush_make_halo(double deviation, Halo *halo)
{
    /* The samples must span the tile and both margins. Up to 2 apart, a wide blur hides that there
     * are fewer of them than would fit. */
    const double margin = 2.7 * deviation + 0.5, span = TILE - 1 + 2 * margin;
    const double step = max(span / (TILE - 1), min(0.9 * deviation, 2));
    /* Coverage is already a box blur a step wide, and so is taking the Gaussian's mass over one. */
    const double variance = deviation * deviation + 1.0 / 12 - step * step / 6;
    const double narrowed = sqrt(max(variance, 0.1 * step * step));

    memset(halo, 0, sizeof *halo);
    halo->start = (float)-margin;
    halo->step = (float)step;
    for (int32_t i = 0; i < TILE; i++) {
        const double centre = (i + margin) / step, reach = max(margin / step, 1);
        const int32_t first = max_int((int32_t)ceil_to_int(centre - reach), 0);
        const int32_t end = min_int((int32_t)floor_to_int(centre + reach) + 1, TILE);
        double before[TILE + 1] = {0};
        for (int32_t k = first; k <= end; k++)
            before[k] = rush_gaussian_mass(0, (k - 0.5 - centre) * step / narrowed);
        for (int32_t k = first; k < end; k++)
            halo->weights.rows[k][i] =
                (uint16_t)((before[k + 1] - before[k]) / (before[end] - before[first]) * ONE);
        halo->first[i] = (uint8_t)first;
        halo->end[i] = (uint8_t)end;
    }
}
