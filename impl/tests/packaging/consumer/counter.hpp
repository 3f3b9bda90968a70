#pragma once

#include <tpe/sim.hpp>

inline tpe::sim::Result checkCounter(bool racy) {
    return tpe::sim::check([racy] {
        tpe::Atomic<int> count{0};
        const auto increment = [&] { racy ? count.store(count.load() + 1) : void(++count); };
        {
            const tpe::JThread other(increment);
            increment();
        }
        tpe::sim::require(count.load() == 2, "both increments count");
    });
}
