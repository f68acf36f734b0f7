#include "base/sort.h"

static void sort_by_insertion(Keyed *items, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const Keyed moving = items[i];
        uint32_t place = i;
        for (; place > 0 && items[place - 1].key > moving.key; place--)
            items[place] = items[place - 1];
        items[place] = moving;
    }
}

static void sort_by_byte(const Keyed *from, Keyed *to, uint32_t count, int shift)
{
    uint32_t places[256] = {0};
    for (uint32_t i = 0; i < count; i++) places[from[i].key >> shift & 255]++;
    for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
        total += places[byte];
        places[byte] = total - places[byte];
    }
    for (uint32_t i = 0; i < count; i++) to[places[from[i].key >> shift & 255]++] = from[i];
}

void rush_sort(Keyed *items, Keyed *spare, uint32_t count)
{
    enum { FEW = 48 };
    if (count <= FEW) {
        sort_by_insertion(items, count);
        return;
    }
    uint64_t differing = 0;
    uint32_t descents = 0;
    for (uint32_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
        descents += items[i].key < items[i - 1].key;
    }
    if (descents == 0) return;

    Keyed *from = items, *to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        sort_by_byte(from, to, count, shift);
        Keyed *const sorted = to;
        to = from;
        from = sorted;
    }
    if (from != items) memcpy(items, from, count * sizeof *items);
}
