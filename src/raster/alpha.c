#include "base/buffer.h"
#include "base/status.h"
#include "kernels/convert.h"

#include <rushlight/raster.h>

static rush_status convert_alpha(const rush_buffer *buffer, bool to_straight)
{
    rush_isa isa;
    TRY(rush_check_buffer(buffer));
    TRY(rush_choose_isa(RUSH_ISA_BEST, &isa));
    const ConvertKernels *kernels = convert_kernels(isa);
    if (buffer->width > 0 && has_alpha(buffer->format) && buffer->format != RUSH_FORMAT_A8)
        for (int32_t y = 0; y < buffer->height; y++)
            (to_straight ? kernels->unpremultiply : kernels->premultiply)(pixel_at(buffer, 0, y),
                                                                          buffer->width);
    return success();
}

rush_status rush_premultiply(const rush_buffer *buffer) { return convert_alpha(buffer, false); }
rush_status rush_unpremultiply(const rush_buffer *buffer) { return convert_alpha(buffer, true); }
