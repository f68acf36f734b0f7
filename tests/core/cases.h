#ifndef RUSH_TESTS_CORE_CASES_H
#define RUSH_TESTS_CORE_CASES_H

#include <check.h>

TCase *base_cases(void);
TCase *error_cases(void);
TCase *index_cases(void);
TCase *object_cases(void);

#endif
