#include "ledger.h"

#include <stdlib.h>
#include <string.h>

typedef union {
    size_t size;
    max_align_t alignment;
} Header;

static void *allocate(void *user, size_t size)
{
    Ledger *ledger = user;
    const long call = ++ledger->calls;
    Header *header = call == ledger->failing_call ? NULL : malloc(sizeof *header + size);
    if (!header) return NULL;
    header->size = size;
    ledger->blocks++;
    ledger->bytes += (long)size;
    return memset(header + 1, (int)(call * 37 & 255), size);
}

static void release(void *user, void *block)
{
    Ledger *ledger = user;
    Header *header = (Header *)block - 1;
    ledger->blocks--;
    ledger->bytes -= (long)header->size;
    free(header);
}

rush_allocator allocator_of(Ledger *ledger) { return (rush_allocator){allocate, release, ledger}; }
