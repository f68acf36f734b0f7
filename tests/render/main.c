#include "cases.h"
#include "support/support.h"

int main(void)
{
    return run_cases("render",
                     (TCase *[]){kernel_cases(), cache_cases(), buffer_cases(), pitfall_cases(),
                                 ray_cases(), room_cases(), light_cases(), cone_cases(),
                                 blend_cases(), receiver_cases(), view_cases(), memory_cases(),
                                 extreme_cases(), NULL});
}
