#include "support.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

int run_cases(const char *suite_name, TCase *const *cases)
{
    enum { PATIENCE_SECONDS = 300 }; /* only a hang should time out, even under a sanitizer */
    Suite *suite = suite_create(suite_name);
    for (; *cases; cases++) {
        tcase_set_timeout(*cases, PATIENCE_SECONDS);
        suite_add_tcase(suite, *cases);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

int seeds(int usual)
{
    const char *effort = getenv("RUSH_TEST_EFFORT");
    const int scaled = effort ? (int)(usual * strtod(effort, NULL)) : usual;
    return scaled > 1 ? scaled : 1;
}

static size_t page_size(void) { return (size_t)sysconf(_SC_PAGESIZE); }
static size_t whole_pages(size_t size)
{
    return (size + page_size() - 1) / page_size() * page_size();
}
static size_t guarded_offset(size_t size, GuardSide side)
{
    return page_size() + (side == AGAINST_END ? whole_pages(size) - size : 0);
}

static void protect_ends(uint8_t *pages, size_t size, int protection)
{
    ck_assert_int_eq(mprotect(pages, page_size(), protection), 0);
    ck_assert_int_eq(mprotect(pages + page_size() + whole_pages(size), page_size(), protection), 0);
}

void *guarded_allocate(size_t size, GuardSide side)
{
    uint8_t *pages = aligned_alloc(page_size(), whole_pages(size) + 2 * page_size());
    ck_assert_ptr_nonnull(pages);
    protect_ends(pages, size, PROT_NONE);
    return pages + guarded_offset(size, side);
}

void guarded_release(void *bytes, size_t size, GuardSide side)
{
    uint8_t *pages = (uint8_t *)bytes - guarded_offset(size, side);
    protect_ends(pages, size, PROT_READ | PROT_WRITE);
    free(pages);
}
