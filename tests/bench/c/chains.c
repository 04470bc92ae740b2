// Adds up the value of the orders that pass two tests.
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"

typedef struct {
    int price, count, region;
} Order;

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "chains ORDERS ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    Order *orders = allocate(size, sizeof *orders);
    for (Order *order = orders; order < orders + size; order++)
        order->price = roll(500), order->count = roll(9), order->region = roll(32);
    unsigned total = 0;
    for (int round = 0; round < rounds; round++)
        for (const Order *order = orders; order < orders + size; order++) {
            int value = order->price * order->count;
            if (order->region != (round & 31) && value < 3800) total += value;
        }
    printf("%d\n", (int)total);
    free(orders);
}
