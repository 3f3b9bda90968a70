#include "counter.hpp"

int currentInOtherUnit() {
    return current();
}
