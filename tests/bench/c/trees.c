// Builds and drops random trees, while one stays.
#include <stdio.h>
#include <stdlib.h>

#include "dice.h"
#include "frames.h"

typedef struct Node {
    unsigned weight;
    struct Node *left, *right;
} Node;

static Node *grow(int size) {
    Node *node = malloc(sizeof *node);
    if (!node) die("malloc", "out of memory");
    *node = (Node){size, NULL, NULL};
    if (size <= 1) return node;
    int left = 1 + roll(size - 1);
    node->left = grow(left);
    node->right = grow(size - left);
    return node;
}

static unsigned weigh(const Node *node) {
    return node->weight + (node->left ? weigh(node->left) + weigh(node->right) : 0);
}

static void drop(Node *node) {
    if (node->left) drop(node->left), drop(node->right);
    free(node);
}

int main(int argc, char **argv) {
    read_options(argc, argv, 2, "trees LEAVES ROUNDS");
    int size = number_argument(0), rounds = number_argument(1);
    Node *lasting = grow(size);
    unsigned total = 0;
    for (int round = 0; round < rounds; round++) {
        Node *tree = grow(size);
        total += weigh(tree);
        drop(tree);
    }
    printf("%d\n", (int)(total + weigh(lasting)));
    drop(lasting);
}
