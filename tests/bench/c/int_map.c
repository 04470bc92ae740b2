// Fills a growing hash table of integers, then looks up keys of which half are there. The table
// has open addressing, with keys and values side by side.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"

typedef struct {
    int key, value;
    bool used;
} Slot;

typedef struct {
    Slot *slots;
    int bits, count;
} Map;

static inline Slot *find(const Map *map, int key) {
    uint32_t mask = (1U << map->bits) - 1;
    uint32_t at = (uint64_t)key * 0x9e3779b97f4a7c15U >> (64 - map->bits);
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & mask;
    return &map->slots[at];
}

static Map new_map(int bits) {
    return (Map){allocate(1L << bits, sizeof(Slot)), bits, 0};
}

static void grow(Map *map) {
    Map larger = new_map(map->bits + 1);
    for (Slot *slot = map->slots; slot < map->slots + (1L << map->bits); slot++)
        if (slot->used) *find(&larger, slot->key) = *slot;
    larger.count = map->count;
    free(map->slots);
    *map = larger;
}

static inline void set(Map *map, int key, int value) {
    if (2 * map->count >= 1 << map->bits) grow(map);
    Slot *slot = find(map, key);
    map->count += !slot->used;
    *slot = (Slot){key, value, true};
}

// Scattered, so that no hash function gains from their being in sequence.
static inline int key_of(int i) {
    uint32_t mixed = (uint32_t)i * 1103515245U;
    return (int)(mixed ^ (mixed >> 13 & 0x7ffff));
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "int_map KEYS ROUNDS");
    int keys = number_argument(0), rounds = number_argument(1);
    uint32_t sum = 0;
    for (int round = 0; round < rounds; round++) {
        Map map = new_map(3);
        for (int i = 0; i < keys; i++)
            set(&map, key_of(i + round), i);
        for (int i = 0; i < 2 * keys; i++) {
            const Slot *slot = find(&map, key_of(i + round));
            if (slot->used) sum += slot->value;
        }
        sum += map.count;
        free(map.slots);
    }
    printf("%d\n", (int)sum);
}
