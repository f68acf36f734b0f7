/* The entry point of a libFuzzer target. Without libFuzzer, fuzz_replay.c calls it. */
#ifndef RUSH_TESTS_IO_FUZZ_H
#define RUSH_TESTS_IO_FUZZ_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
