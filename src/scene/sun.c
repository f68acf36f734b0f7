#include "scene/objects.h"

enum { DAY = 24 };

rush_sun rush_default_sun(void)
{
    const rush_colour night = {22, 26, 54, 255}, day = {212, 214, 216, 255};
    return (rush_sun){
        .enabled = true,
        .time_of_day = 12,
        .max_intensity = 1,
        .keys = {{.time = 4.5, .colour = night},
                 {.time = 6.5, .colour = {168, 124, 128, 255}},
                 {.time = 9.5, .colour = day},
                 {.time = 15.5, .colour = day},
                 {.time = 18, .colour = {160, 104, 92, 255}},
                 {.time = 20, .colour = night}},
        .key_count = 6,
    };
}

rush_status rush_set_sun(rush_scene *scene, const rush_sun *sun)
{
    REQUIRE(scene);
    REQUIRE(sun);
    rush_status status = success();
    rush_check_number(&status, "time_of_day", sun->time_of_day);
    rush_check_length(&status, "max_intensity", sun->max_intensity);
    rush_check_count(&status, "key_count", sun->key_count, sun->enabled, RUSH_MAX_DAY_KEYS);
    for (uint32_t i = 0; i < sun->key_count && status.code == RUSH_OK; i++)
        rush_check_range(&status, "keys.time", sun->keys[i].time, 0, DAY);
    rush_check_reference(&status, "light", "directional light", &scene->pools[DIRECTIONAL_LIGHTS],
                         ID(sun->light), ID(scene->sun.light));
    if (status.code != RUSH_OK) return status;

    scene->sun = *sun;
    scene->settings_revision = ++scene->revision;
    rush_update_daylight(scene);
    return status;
}

rush_sun rush_get_sun(const rush_scene *scene) { return scene ? scene->sun : rush_default_sun(); }

static rush_colour first_set(rush_optional_colour a, rush_optional_colour b, rush_colour otherwise)
{
    return a.set ? a.value : b.set ? b.value : otherwise;
}

static Daylight daylight_of(const rush_day_key *key, const rush_ambient *ambient)
{
    return (Daylight){.ambient = premultiplied(key->colour),
                      .highlight =
                          premultiplied(first_set(key->highlight, ambient->highlight, key->colour)),
                      .shadow = premultiplied(first_set(key->shadow, ambient->shadow, key->colour)),
                      .direction = rush_direction(ambient->direction),
                      .cap = 1};
}

/* From one time of day to the next occurrence of another: 0 up to 24. */
static double hours_until(double from, double to)
{
    const double hours = fmod(to - from, DAY);
    return hours < 0 ? hours + DAY : hours;
}

void rush_update_daylight(rush_scene *scene)
{
    const rush_sun *sun = &scene->sun;
    const rush_ambient *ambient = &scene->options.ambient;
    if (!sun->enabled) {
        scene->daylight = daylight_of(&(rush_day_key){.colour = ambient->colour}, ambient);
        return;
    }
    /* Of keys at the same hour, the first ends the stretch before it and the last
     * starts the next. */
    const double now = sun->time_of_day;
    const rush_day_key *before = sun->keys, *after = sun->keys;
    for (const rush_day_key *key = sun->keys; key < sun->keys + sun->key_count; key++) {
        if (hours_until(key->time, now) <= hours_until(before->time, now)) before = key;
        if (hours_until(now, key->time) < hours_until(now, after->time)) after = key;
    }
    const double since = hours_until(before->time, now);
    const double t = saturate(since / (since + hours_until(now, after->time)));
    const Daylight from = daylight_of(before, ambient), to = daylight_of(after, ambient);
    scene->daylight = (Daylight){.ambient = mix_rgb(from.ambient, to.ambient, t),
                                 .highlight = mix_rgb(from.highlight, to.highlight, t),
                                 .shadow = mix_rgb(from.shadow, to.shadow, t),
                                 .direction = from.direction};
    scene->daylight.cap = max(0, sun->max_intensity - brightest(scene->daylight.ambient));
}
