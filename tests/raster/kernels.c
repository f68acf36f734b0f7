/* Every instruction set gives the generic kernels' bytes, and touches no others. */
#include "cases.h"
#include "kernels/convert.h"
#include "kernels/raster/blend.h"
#include "scribble.h"
#include "sheet.h"

enum { FORMATS = RUSH_FORMAT_A8 + 1, LONGEST = 300 };

static Sheet random_row(Random *random, int32_t width, rush_format format, GuardSide side)
{
    const Sheet row = new_odd_sheet(width, 1, format, 0, side);
    random_fill(random, row.bytes, row.size);
    return row;
}

static void expect_same_and_release(const Sheet pair[2])
{
    ck_assert_mem_eq(pair[0].bytes, pair[1].bytes, pair[0].size);
    release_sheet(&pair[0]);
    release_sheet(&pair[1]);
}

START_TEST(conversions_match)
{
    for (int32_t trial = 0; trial < 70 * FORMATS; trial++) {
        const int32_t width = 1 + trial / FORMATS;
        const rush_format format = (rush_format)(trial % FORMATS);
        Sheet read[2], written[2];
        for (int i = 0; i < 2; i++) {
            const ConvertKernels *kernels = convert_kernels(i ? (rush_isa)_i : RUSH_ISA_GENERIC);
            Random random = {(uint64_t)trial};
            written[i] = random_row(&random, width, format, (GuardSide)(width / 2 % 2));
            read[i] = random_row(&random, width, RUSH_FORMAT_RGBA8, AGAINST_END);
            kernels->read(written[i].bytes, format, read[i].buffer.pixels, width);
            (width % 3 ? kernels->premultiply : kernels->unpremultiply)(read[i].bytes, width);
            kernels->write(read[i].buffer.pixels, written[i].bytes, format, width);
        }
        expect_same_and_release(read);
        expect_same_and_release(written);
    }
}
END_TEST

/* On any bytes, even a colour brighter than its alpha allows. */
START_TEST(blends_match)
{
    for (uint64_t trial = 0; trial < 40 * RUSH_OP_COUNT; trial++) {
        Sheet targets[2];
        for (int i = 0; i < 2; i++) {
            Random random = {trial};
            const uint32_t choices = random_bits(&random);
            const rush_format format = choices & 1 ? RUSH_FORMAT_A8 : RUSH_FORMAT_RGBA8;
            const GuardSide side = choices & 2 ? AGAINST_START : AGAINST_END;
            const int32_t width = random_int(&random, 1, LONGEST);
            const Sheet source = random_row(&random, width, format, side);
            targets[i] = random_row(&random, width, format, side);
            uint8_t coverage[LONGEST + SPARE_BYTES];
            random_fill(&random, coverage, sizeof coverage);

            const BlendKernels *kernels = blend_kernels(i ? (rush_isa)_i : RUSH_ISA_GENERIC);
            const Blend blend = {.target = targets[i].bytes,
                                 .operation = (rush_operation)(trial % RUSH_OP_COUNT),
                                 .is_mask = choices & 1,
                                 .colour = random_bits(&random)};
            const Span span = {0, 0, width, 1, choices & 4 ? coverage : NULL, source.bytes};
            (choices & 8 ? kernels->colour : kernels->sources)(&blend, &span, 1);
            release_sheet(&source);
        }
        expect_same_and_release(targets);
    }
}
END_TEST

/* This reaches the coverage, gradient, texture and blur kernels, with their real inputs. */
START_TEST(drawings_match)
{
    for (uint64_t trial = 0; trial < 1500; trial++) {
        Sheet targets[2];
        for (int i = 0; i < 2; i++) {
            Random random = {trial};
            const int32_t width = random_int(&random, 1, trial % 7 ? 150 : 2500),
                          height = random_int(&random, 1, 40);
            const int32_t image_width = random_int(&random, 1, 70),
                          image_height = random_int(&random, 1, 20);
            const int32_t gap = random_int(&random, 0, 5), side = random_int(&random, 0, 3);
            const Sheet image =
                new_odd_sheet(image_width, image_height, (rush_format)(trial / FORMATS % FORMATS),
                              gap, (GuardSide)(side / 2));
            targets[i] = new_odd_sheet(width, height, (rush_format)(trial % FORMATS), gap,
                                       (GuardSide)(side % 2));
            ASSERT_OK(scribble(&targets[i].buffer, &image.buffer,
                               i ? (rush_isa)_i : RUSH_ISA_GENERIC, trial, 3));
            release_sheet(&image);
        }
        expect_same_and_release(targets);
    }
}
END_TEST

START_TEST(hash_is_the_same_everywhere)
{
    const uint64_t hash = hash_of_scribbles((rush_isa)_i);
    ck_assert_msg(hash == SCRIBBLE_HASH, "%s gives %#llx", rush_isa_name((rush_isa)_i),
                  (unsigned long long)hash);
}
END_TEST

TCase *kernel_cases(void)
{
    TCase *cases = tcase_create("kernels");
    for (int isa = RUSH_ISA_BEST + 1; isa < RUSH_ISA_COUNT; isa++) {
        if (!rush_isa_available((rush_isa)isa)) continue;
        tcase_add_loop_test(cases, hash_is_the_same_everywhere, isa, isa + 1);
        if (isa == RUSH_ISA_GENERIC) continue;
        tcase_add_loop_test(cases, conversions_match, isa, isa + 1);
        tcase_add_loop_test(cases, blends_match, isa, isa + 1);
        tcase_add_loop_test(cases, drawings_match, isa, isa + 1);
    }
    return cases;
}
