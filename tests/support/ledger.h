/* An allocator that counts, and fails on request. Any thread may use it. */
#ifndef RUSH_TESTS_LEDGER_H
#define RUSH_TESTS_LEDGER_H

#include <rushlight/base.h>
#include <stdatomic.h>

/* It starts zeroed. Its blocks are full of rubbish, which nothing may depend on. */
typedef struct {
    atomic_long calls, blocks, bytes; /* the last two are what is held now */
    long failing_call;                /* counted from 1; 0 for none */
} Ledger;

rush_allocator allocator_of(Ledger *ledger);

#endif
