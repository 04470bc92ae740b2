// The same numbers as ssc/dice.ssc gives.
#pragma once

static unsigned dice_state = 12345;

static inline int roll(int sides) {
    dice_state = dice_state * 1103515245 + 12345;
    return (int)(dice_state >> 8) % sides;
}
