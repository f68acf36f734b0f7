#ifndef RUSH_TESTS_RENDER_CASES_H
#define RUSH_TESTS_RENDER_CASES_H

#include <check.h>

TCase *blend_cases(void);
TCase *buffer_cases(void);
TCase *cache_cases(void);
TCase *cone_cases(void);
TCase *extreme_cases(void);
TCase *kernel_cases(void);
TCase *light_cases(void);
TCase *memory_cases(void);
TCase *pitfall_cases(void);
TCase *ray_cases(void);
TCase *receiver_cases(void);
TCase *room_cases(void);
TCase *view_cases(void);

#endif
