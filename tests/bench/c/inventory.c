// Gives, takes and lists items that are known by their names.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dice.h"
#include "frames.h"
#include "list.h"

typedef struct {
    char *name;
    int count;
} Stack;

typedef LIST(Stack) Bag;

static void give_or_take(Bag *bag) {
    static const char *const kinds[] = {"sword", "shield", "potion", "arrow",
                                        "key",   "gem",    "rope",   "torch"};
    char name[32], *end = stpcpy(name, kinds[roll(8)]);
    stpcpy(end, roll(2) == 0 ? " of fire" : " of ice");
    int at = 0, kept = 0;
    while (at < bag->count && strcmp(bag->items[at].name, name) != 0)
        at++;
    if (at < bag->count)
        bag->items[at].count += roll(5) - 3;
    else
        PUSH(*bag, ((Stack){strdup(name), 3}));
    for (int i = 0; i < bag->count; i++)
        if (bag->items[i].count > 0)
            bag->items[kept++] = bag->items[i];
        else
            free(bag->items[i].name);
    bag->count = kept;
}

static int list(const Bag *bag) {
    char text[1024];
    int length = 0;
    for (int i = 0; i < bag->count; i++)
        length += snprintf(text + length, sizeof text - length, "%s%s x%d", i ? ", " : "",
                           bag->items[i].name, bag->items[i].count);
    return length;
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "inventory BAGS ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    Bag *bags = allocate(size, sizeof *bags);
    int letters = 0;
    for (int round = 0; round < rounds; round++)
        for (Bag *bag = bags; bag < bags + size; bag++) {
            give_or_take(bag);
            if (roll(16) == 0) letters += list(bag);
        }
    printf("%d\n", letters);
    free(bags);
}
