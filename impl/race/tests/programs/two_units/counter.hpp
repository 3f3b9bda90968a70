#pragma once

// The linker keeps these in the order in which main.cpp uses them. other.cpp has the second too.

inline int counter = 0;

inline void reset() {
    counter = 0;
}

inline int current() {
    return counter;
}

inline void increment() {
    ++counter;
}

int currentInOtherUnit();
