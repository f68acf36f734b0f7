#include "cases.h"

int main(void)
{
    return run_cases("io",
                     (TCase *[]){colour_tests(), comparing_tests(), error_tests(), image_tests(),
                                 loading_tests(), saving_tests(), writing_tests(), NULL});
}
