#ifndef RUSH_TESTS_RASTER_CASES_H
#define RUSH_TESTS_RASTER_CASES_H

#include <check.h>

TCase *blur_cases(void);
TCase *coverage_cases(void);
TCase *error_cases(void);
TCase *gradient_cases(void);
TCase *hostile_cases(void);
TCase *image_cases(void);
TCase *kernel_cases(void);
TCase *lightmap_cases(void);
TCase *operation_cases(void);

#endif
