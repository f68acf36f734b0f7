/* The spatial index against brute force. */
#include "scene/index.h"
#include "cases.h"
#include "support/ledger.h"
#include "support/support.h"

enum { ENTRIES = 400 };

/* Of any size and shape, and often on whole units, so that rectangles touch. */
static Rect random_rect(Random *random, double unit, double centre)
{
    double numbers[4];
    const bool whole = one_in(random, 2);
    for (int i = 0; i < 4; i++) {
        const double most = i < 2 ? 64 : ldexp(1, random_int(random, -6, 7));
        numbers[i] = random_between(random, i < 2 ? -most : 0, most);
        numbers[i] = unit * (whole ? floor(numbers[i]) : numbers[i]);
    }
    return rect_at((Vec2){centre + numbers[0], numbers[1] - centre},
                   (Vec2){numbers[2], numbers[3]});
}

START_TEST(the_index_finds_what_brute_force_does)
{
    static const double units[] = {1, 1.0 / 32, 1e-6, 50, 1e7}, centres[] = {0, 0, 1e5, -9e9};
    Random random = {(uint64_t)_i};
    const double unit = units[_i % 5], centre = centres[_i % 4];
    Ledger ledger = {0};
    const rush_allocator allocator = allocator_of(&ledger);
    SpatialIndex index = {0};
    Numbers found = {0};
    Rect bounds[ENTRIES];
    bool filed[ENTRIES] = {false};
    for (int32_t step = 0; step < 1500; step++) {
        const int32_t room = min_int(2 + step / 2, ENTRIES),
                      number = random_int(&random, 1, room - 1);
        EXPECT(rush_index_reserve(&allocator, &index, (uint32_t)room), "out of memory");
        filed[number] = !one_in(&random, 4);
        bounds[number] = random_rect(&random, unit, centre);
        if (filed[number])
            rush_index_file(&index, (uint32_t)number, bounds[number]);
        else
            rush_index_drop(&index, (uint32_t)number);

        const Rect area = rect_grown(random_rect(&random, unit, centre), step % 50 ? 0 : 1e14);
        EXPECT(rush_index_find(&allocator, &index, area, &found), "out of memory");
        int32_t times[ENTRIES] = {0};
        FOR_EACH (entry, found) times[*entry]++;
        for (int32_t i = 0; i < ENTRIES; i++)
            EXPECT(times[i] == (filed[i] && rects_touch(bounds[i], area)),
                   "step %d found entry %d %d times", step, i, times[i]);
    }
    rush_release(&allocator, found.items);
    rush_index_release(&allocator, &index);
    ck_assert_int_eq(ledger.blocks, 0);
}
END_TEST

TCase *index_cases(void)
{
    TCase *tests = tcase_create("index");
    tcase_add_loop_test(tests, the_index_finds_what_brute_force_does, 0, seeds(20));
    return tests;
}
