/* One for each file of test-io. */
#ifndef RUSH_TESTS_IO_CASES_H
#define RUSH_TESTS_IO_CASES_H

#include "scratch.h"

TCase *colour_tests(void);
TCase *comparing_tests(void);
TCase *error_tests(void);
TCase *image_tests(void);
TCase *loading_tests(void);
TCase *saving_tests(void);
TCase *writing_tests(void);

#endif
