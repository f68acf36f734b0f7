#include "fixture.h"

rush_scene *scene;
rush_query *query;

static void set_up(void)
{
    ASSERT_OK(rush_scene_create(NULL, &scene));
    ASSERT_OK(rush_query_create(scene, NULL, &query));
}

static void tear_down(void)
{
    rush_query_destroy(query);
    rush_scene_destroy(scene);
}

TCase *case_with_fixture(const char *name)
{
    TCase *made = tcase_create(name);
    tcase_add_checked_fixture(made, set_up, tear_down);
    return made;
}

rush_light lamp_at(double x, double y, double radius)
{
    rush_light light = rush_default_light();
    light.position = (Vec2){x, y};
    light.radius = radius;
    light.core = 0;
    return light;
}

rush_light_id add_light(rush_light light)
{
    rush_light_id id;
    ASSERT_OK(rush_add_light(scene, &light, &id));
    return id;
}

rush_caster_id add_caster(rush_caster caster)
{
    rush_caster_id id;
    ASSERT_OK(rush_add_caster(scene, &caster, &id));
    return id;
}

rush_caster box_at(double x, double y, double width, double height)
{
    rush_caster box = rush_default_caster(RUSH_CASTER_BOX);
    box.position = (Vec2){x, y};
    box.size = (Vec2){width, height};
    return box;
}

void set_ambient(rush_colour colour)
{
    rush_options options = rush_get_options(scene);
    options.ambient.colour = colour;
    ASSERT_OK(rush_set_options(scene, &options));
}

double level_at(double x, double y)
{
    rush_rgb light;
    ASSERT_OK(rush_light_at(query, NULL, (Vec2){x, y}, &light));
    return light.r * 255.0;
}
