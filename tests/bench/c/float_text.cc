// Writes doubles in their fewest digits, with std::to_chars.
#include <charconv>
#include <cstdio>
#include <cstdlib>

#include "dice.h"

int main(int, char **argv) {
    long bytes = 0;
    for (int i = atoi(argv[1]) * atoi(argv[2]); i > 0; i--) {
        char text[32];
        double above = 1 + roll(1000000), number = above / (3 + roll(100));
        bytes += std::to_chars(text, text + sizeof text, number, std::chars_format::fixed).ptr - text;
    }
    printf("%ld\n", bytes);
}
