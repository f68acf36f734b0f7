#include "sheet.h"

Sheet new_odd_sheet(int32_t width, int32_t height, rush_format format, int32_t gap, GuardSide side)
{
    const ptrdiff_t stride = width * format_size(format) + gap;
    Sheet sheet = {.size = (size_t)(stride * height - gap), .side = side};
    sheet.bytes = memset(guarded_allocate(sheet.size, side), 0, sheet.size);
    sheet.buffer = side == AGAINST_END ? (rush_buffer){sheet.bytes, width, height, stride, format}
                                       : (rush_buffer){sheet.bytes + stride * (height - 1), width,
                                                       height, -stride, format};
    ASSERT_OK(rush_canvas_create(&sheet.buffer, NULL, &sheet.canvas));
    return sheet;
}

Sheet new_sheet(int32_t width, int32_t height, rush_format format)
{
    return new_odd_sheet(width, height, format, 0, AGAINST_END);
}

void release_sheet(const Sheet *sheet)
{
    rush_canvas_destroy(sheet->canvas);
    guarded_release(sheet->bytes, sheet->size, sheet->side);
}

void fill_sheet(const Sheet *sheet, Random *random)
{
    random_fill(random, sheet->bytes, sheet->size);
    ASSERT_OK(rush_premultiply(&sheet->buffer));
}

void expect_near(double got, double wanted, double tolerance, int32_t x, int32_t y)
{
    if (!(fabs(got - wanted) <= tolerance))
        ck_abort_msg("(%d, %d) is %g, not within %g of %g", (int)x, (int)y, got, tolerance, wanted);
}
