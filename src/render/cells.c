/* Flat cells of light: the lightmap is drawn with one pixel to a cell, and then enlarged. */
#include "render/worker.h"

rush_viewport rush_cell_viewport(const rush_scene *scene, rush_viewport screen, int32_t *width,
                                 int32_t *height)
{
    const double side = scene->options.cell_size * screen.scale;
    *width = (int32_t)(*width / side) + 2;
    *height = (int32_t)(*height / side) + 2;
    return (rush_viewport){{floor(screen.origin.x / side), floor(screen.origin.y / side)},
                           1 / scene->options.cell_size};
}

/* For each of a tile's pixels along one side, its cell from the origin of the cells' frame. Pixels
 * that are off the screen take the nearest cell that is on it. */
static void find_cells(double first_centre, double side, double origin, int32_t low, int32_t high,
                       int32_t cells[TILE])
{
    for (int32_t i = 0; i < TILE; i++)
        cells[i] = (int32_t)clamp((double)floor_to_int((first_centre + i - TIE) / side) - origin,
                                  low, high - 1);
}

static void enlarge_row(const Cache *cache, const int32_t columns[TILE], int32_t y,
                        TileLight *light, int32_t row)
{
    const TileLight *from = NULL;
    for (int32_t x = 0; x < TILE; x++) {
        if (x == 0 || columns[x] / TILE != columns[x - 1] / TILE)
            from = &entry_at(cache, columns[x] / TILE, y / TILE)->light;
        const int32_t from_row = from->stride ? y % TILE : 0;
        light->opaque &= from->opaque;
        light->lightmap->rows[row][x] = from->lightmap->rows[from_row][columns[x] % TILE];
        if (light->beams)
            light->beams->rows[row][x] = from->beams->rows[from_row][columns[x] % TILE];
    }
}

void rush_enlarge_cells(const Worker *worker, const Frame *cells, const Cache *cache,
                        TileLight *light)
{
    const PixelGrid grid = worker->frame->grid;
    const double side = options_of(worker)->cell_size * grid.scale;
    const Vec2 first = plus(first_pixel(worker), grid.phase);
    int32_t columns[TILE], rows[TILE];
    find_cells(first.x, side, cells->origin.x, cells->view.left, cells->view.right, columns);
    find_cells(first.y, side, cells->origin.y, cells->view.top, cells->view.bottom, rows);
    light->stride = TILE;
    light->opaque = true;
    for (int32_t y = 0; y < TILE; y++) {
        if (y == 0 || rows[y] != rows[y - 1]) {
            enlarge_row(cache, columns, rows[y], light, y);
            continue;
        }
        memcpy(light->lightmap->rows[y], light->lightmap->rows[y - 1],
               sizeof light->lightmap->rows[y]);
        if (light->beams)
            memcpy(light->beams->rows[y], light->beams->rows[y - 1], sizeof light->beams->rows[y]);
    }
}
