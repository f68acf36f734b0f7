#include "fixture.h"

int main(void)
{
    return run_cases("query",
                     (TCase *[]){error_cases(), geometry_cases(), lightmap_cases(), point_cases(),
                                 probe_cases(), sameness_cases(), sensor_cases(), NULL});
}
