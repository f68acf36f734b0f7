/* Maths, sorting and memory. */
#include "base/maths.h"
#include "base/memory.h"
#include "base/sort.h"
#include "cases.h"
#include "support/ledger.h"
#include "support/support.h"

START_TEST(our_functions_agree_with_libm)
{
    Random random = {1};
    for (int i = 0; i < 20000; i++) {
        const double x = random_between(&random, -30, 30), y = random_between(&random, -8, 8);
        const rush_vec2 direction = rush_direction(x);
        EXPECT(hypot(direction.x - cos(x), direction.y - sin(x)) < 1e-14, "direction of %g", x);
        EXPECT(fabs(rush_exp(-20 * fabs(x)) / exp(-20 * fabs(x)) - 1) < 1e-12, "exp of %g",
               -20 * fabs(x));
        EXPECT(fabs(rush_gaussian_mass(x / 4, y) - (erf(y / sqrt(2)) - erf(x / 4 / sqrt(2))) / 2) <
                   1e-6,
               "mass from %g to %g", x / 4, y);
        const double near_whole = i % 2 ? x : round(x);
        EXPECT((double)floor_to_int(near_whole) == floor(near_whole) &&
                   (double)ceil_to_int(near_whole) == ceil(near_whole),
               "rounding %g", near_whole);
    }
    ck_assert_double_eq_tol(rush_direction(1e10).x, cos(1e10), 1e-6);
    ck_assert(rush_direction(0).x == 1 && rush_direction(0).y == 0);
    ck_assert(rush_exp(0) == 1 && rush_exp(-1e300) == 0);
    ck_assert(clamp(NAN, 2, 3) == 2);
}
END_TEST

START_TEST(keys_sort_as_their_numbers_do)
{
    static const double rising[] = {-INFINITY, -1e10, -1.5, -1, -5e-324, 0, 5e-324, 1, 1.5, 1e10};
    for (size_t i = 1; i < COUNT_OF(rising); i++)
        ck_assert_uint_lt(key_of_number(rising[i - 1]), key_of_number(rising[i]));
    ck_assert_uint_eq(key_of_number(-0.0), key_of_number(0));
}
END_TEST

START_TEST(sorting_is_stable)
{
    enum { MOST = 3000 };
    static Keyed items[MOST], spare[MOST], given[MOST];
    Random random = {(uint64_t)_i};
    const uint32_t count = _i < 40 ? (uint32_t)_i : (uint32_t)random_int(&random, 40, MOST);
    const int32_t spread = 1 << random_int(&random, 0, 16), shift = random_int(&random, 0, 46);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = _i % 5 == 0 ? count - i : (uint32_t)random_int(&random, 0, spread);
        items[i] = given[i] = (Keyed){(uint64_t)key << shift, &given[i]};
    }
    rush_sort(items, spare, count);
    for (uint32_t i = 0; i < count; i++) {
        const Keyed *was = items[i].item;
        EXPECT(was->key == items[i].key, "item %u lost its key", i);
        EXPECT(i == 0 || items[i - 1].key < was->key ||
                   (items[i - 1].key == was->key && (const Keyed *)items[i - 1].item < was),
               "item %u is out of order", i);
    }
}
END_TEST

START_TEST(an_arena_hands_out_separate_pieces_and_reuses_them)
{
    Ledger ledger = {0};
    const rush_allocator allocator = allocator_of(&ledger);
    Arena arena = {0};
    long calls = 0;
    for (int round = 0; round < 2; round++) {
        calls = ledger.calls;
        uint8_t *pieces[100];
        for (size_t i = 0; i < COUNT_OF(pieces); i++) {
            pieces[i] = rush_arena_take(&allocator, &arena, 1 + i * i * 7);
            ck_assert(pieces[i] && (uintptr_t)pieces[i] % CACHE_LINE == 0);
            memset(pieces[i], (int)i, 1 + i * i * 7);
        }
        for (size_t i = 0; i < COUNT_OF(pieces); i++)
            ck_assert(pieces[i][0] == i && pieces[i][i * i * 7] == i);
        rush_arena_reset(&arena);
    }
    ck_assert_int_eq(ledger.calls, calls);
    ck_assert_ptr_null(rush_allocate(&allocator, SIZE_MAX / 2, 4));
    rush_arena_release(&allocator, &arena);
    ck_assert_int_eq(ledger.blocks, 0);
}
END_TEST

TCase *base_cases(void)
{
    TCase *tests = tcase_create("base");
    tcase_add_test(tests, our_functions_agree_with_libm);
    tcase_add_test(tests, keys_sort_as_their_numbers_do);
    tcase_add_loop_test(tests, sorting_is_stable, 0, 80);
    tcase_add_test(tests, an_arena_hands_out_separate_pieces_and_reuses_them);
    return tests;
}
