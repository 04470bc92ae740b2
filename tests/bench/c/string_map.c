// Counts words in a growing hash table with open addressing and stored hashes.
#include <stdint.h>
#include <stdio.h>

#include "counted_string.h"

typedef struct {
    String key;
    uint32_t hash;
    int value;
} Slot;

typedef struct {
    Slot *slots;
    uint32_t capacity, count;
} Map;

static inline uint32_t hash_of(String string) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (size_t i = 0; i < string.length; i++)
        hash = (hash ^ (unsigned char)string.bytes[i]) * 16777619U;
    return hash;
}

static inline Slot *find(const Map *map, String key, uint32_t hash) {
    for (uint32_t at = hash;; at++) {
        Slot *slot = &map->slots[at & (map->capacity - 1)];
        if (!slot->key.bytes || (slot->hash == hash && slot->key.length == key.length &&
                                 memcmp(slot->key.bytes, key.bytes, key.length) == 0))
            return slot;
    }
}

static void grow(Map *map) {
    Map larger = {allocate(2L * map->capacity, sizeof(Slot)), 2 * map->capacity, map->count};
    for (Slot *slot = map->slots; slot < map->slots + map->capacity; slot++)
        if (slot->key.bytes) *find(&larger, slot->key, slot->hash) = *slot;
    free(map->slots);
    *map = larger;
}

static inline void count_word(Map *map, String word) {
    if (2 * map->count >= map->capacity) grow(map);
    uint32_t hash = hash_of(word);
    Slot *slot = find(map, word, hash);
    if (!slot->key.bytes) {
        *slot = (Slot){word, hash, 0};
        map->count++;
    }
    slot->value++;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "string_map KEYS ROUNDS");
    int keys = number_argument(0), rounds = number_argument(1);
    String *words = allocate(2L * keys, sizeof *words);
    for (int i = 0; i < 2 * keys; i++)
        words[i] = item_name(i * 37 % keys);

    uint32_t sum = 0;
    for (int round = 0; round < rounds; round++) {
        Map map = {allocate(8, sizeof(Slot)), 8, 0};
        for (int i = 0; i < 2 * keys; i++)
            count_word(&map, words[i]);
        sum += map.count + find(&map, words[0], hash_of(words[0]))->value;
        free(map.slots);
    }
    printf("%d\n", (int)sum);
    free_strings(words, 2 * keys);
}
