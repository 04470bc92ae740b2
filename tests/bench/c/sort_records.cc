// Sorts players by their scores, with std::sort.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "dice.h"

struct Player {
    int score, id;
    float x, y;
    double health;
};

int main(int, char **argv) {
    unsigned total = 0;
    for (int round = atoi(argv[2]); round > 0; round--) {
        std::vector<Player> players(atoi(argv[1]));
        for (int i = 0; i < int(players.size()); i++)
            players[i] = {roll(100000), i, float(i), float(i), 1};
        std::sort(players.begin(), players.end(),
                  [](const Player &a, const Player &b) { return a.score > b.score; });
        for (const Player &player : players)
            total = total * 31 + player.score;
    }
    printf("%d\n", int(total));
}
