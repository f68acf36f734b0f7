/* Setting a drawing's source from a gradient or an image. */
#ifndef RUSH_RASTER_PAINT_H
#define RUSH_RASTER_PAINT_H

#include "raster/drawing.h"

/* Leaves the drawing as it is if the gradient is transparent. */
void rush_use_gradient(Drawing *drawing, Box bounds);

/* NULL for the canvas's pattern. False when out of memory. */
bool rush_use_image(Drawing *drawing, const Image *image, Box bounds);

/* Fills the span's source with RGBA8. */
void rush_read_shifted(const Drawing *drawing, const Span *span);

#endif
