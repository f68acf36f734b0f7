/* What the query tests share: a scene and a query that each test gets afresh. */
#ifndef RUSH_TESTS_QUERY_FIXTURE_H
#define RUSH_TESTS_QUERY_FIXTURE_H

#include "base/geometry.h"
#include "support/random_scene.h"
#include "support/support.h"

extern rush_scene *scene;
extern rush_query *query;

TCase *case_with_fixture(const char *name);

/* White, with no core: it gives 1 - distance / radius. */
rush_light lamp_at(double x, double y, double radius);
rush_light_id add_light(rush_light light);
rush_caster_id add_caster(rush_caster caster);
rush_caster box_at(double x, double y, double width, double height);
void set_ambient(rush_colour colour);

/* The light's red on the ground, from 0 to 255. */
double level_at(double x, double y);

TCase *error_cases(void);
TCase *geometry_cases(void);
TCase *lightmap_cases(void);
TCase *point_cases(void);
TCase *probe_cases(void);
TCase *sameness_cases(void);
TCase *sensor_cases(void);

#endif
