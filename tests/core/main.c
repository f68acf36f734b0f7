#include "cases.h"
#include "support/support.h"

int main(void)
{
    return run_cases("core",
                     (TCase *[]){base_cases(), index_cases(), object_cases(), error_cases(), NULL});
}
