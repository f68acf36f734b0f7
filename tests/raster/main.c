#include "cases.h"
#include "support/support.h"

int main(void)
{
    return run_cases("raster",
                     (TCase *[]){blur_cases(), coverage_cases(), error_cases(), gradient_cases(),
                                 hostile_cases(), image_cases(), kernel_cases(), lightmap_cases(),
                                 operation_cases(), NULL});
}
