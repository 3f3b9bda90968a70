#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <tpe/duration.hpp>
#include <type_traits>

#include "properties/conformance/adapters/cpp/output.hpp"

namespace tpe::adapter {

inline Duration millis(const Json& count) {
    return std::chrono::milliseconds(count.get<std::int64_t>());
}

inline Json valueOf(const std::optional<std::string>& result) {
    return result ? Json(*result) : Json();
}

// Makes the protocol's calls on one future, whatever its type.
using FutureCalls = std::function<Json(const std::string& verb, const Json& args)>;

template <class Future>
FutureCalls callsOn(Future future) {
    return [future](const std::string& verb, const Json& args) -> Json {
        if (verb == "cancel") {
            return future.cancel(args[1]);
        }
        if (verb == "isDone" || verb == "isCancelled") {
            return verb == "isDone" ? future.isDone() : future.isCancelled();
        }
        if constexpr (requires { future.getDelay(); }) {
            if (verb == "isDue") {
                return future.getDelay().count() <= 0;
            }
        }
        const Duration timeout = args.size() > 1 ? millis(args[1]) : Duration::max();
        if constexpr (std::is_void_v<decltype(future.get())>) {
            future.get(timeout);
            return nullptr;
        } else {
            return valueOf(future.get(timeout));
        }
    };
}

}  // namespace tpe::adapter
