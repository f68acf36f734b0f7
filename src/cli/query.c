#include "setup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool parse_point(const char *text, rush_vec2 *point)
{
    char *comma, *end = NULL;
    point->x = strtod(text, &comma);
    if (comma != text && *comma == ',') point->y = strtod(comma + 1, &end);
    if (!end || end == comma + 1 || *end)
        return complain("a point must be X,Y, such as 120,-8.5, not '%s'", text);
    return (fabs(point->x) <= RUSH_MAX_COORDINATE && fabs(point->y) <= RUSH_MAX_COORDINATE) ||
           complain("the point '%s' must be finite and within %g", text, RUSH_MAX_COORDINATE);
}

static int level_of(float light) { return (int)lroundf(light * 255); }

static bool print_point(const rush_scene_file *file, rush_query *query, rush_vec2 point)
{
    rush_rgb light;
    rush_contributions reaching;
    if (!succeeded(rush_light_at(query, NULL, point, &light)) ||
        !succeeded(rush_lights_reaching(query, NULL, point, &reaching)))
        return false;
    printf("{\"x\": %.15g, \"y\": %.15g, \"colour\": [%d, %d, %d], \"lights\": [", point.x, point.y,
           level_of(light.r), level_of(light.g), level_of(light.b));
    for (size_t i = 0; i < reaching.count; i++) {
        const rush_contribution *one = &reaching.items[i];
        const rush_file_id id = one->light.index
                                    ? rush_light_file_id(file, one->light)
                                    : rush_directional_light_file_id(file, one->directional);
        printf("%s%s", i > 0 ? ", " : "", id.json ? id.json : "null");
    }
    puts("]}");
    return true;
}

static int run(const Arguments *arguments)
{
    rush_vec2 point = {0, 0};
    /* A bad point is found before anything is printed. */
    for (int i = 1; i < arguments->operand_count; i++)
        if (!parse_point(arguments->operands[i], &point)) return EXIT_BAD_INPUT;

    rush_scene_file file;
    rush_query *query = NULL;
    bool done =
        open_scene(arguments, &file) && succeeded(rush_query_create(file.scene, NULL, &query));
    for (int i = 1; done && i < arguments->operand_count; i++)
        done = parse_point(arguments->operands[i], &point) && print_point(&file, query, point);
    rush_query_destroy(query);
    rush_close_scene_file(&file);
    return done ? EXIT_SUCCESS : EXIT_BAD_INPUT;
}

const Command query_command = {
    .name = "query",
    .operands = "SCENE X,Y...",
    .summary = "Print the light on the ground at each world point, as JSON.",
    .least_operands = 2,
    .most_operands = INT32_MAX,
    .options = OPTION_IMAGES | OPTION_TIME,
    .run = run,
};
