#pragma once

#include <exception>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <string>

namespace tpe::adapter {

using Json = nlohmann::json;

// What a script's "throw" throws. Its message is the script's name.
struct ScriptedFailure : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void printLine(const Json& line);

// Adds the current thread and its interrupt flag to `fields`, and what `error` is, if not null.
void printEvent(const std::string& kind, const std::string& name, Json fields = Json::object(),
                const std::exception_ptr& error = nullptr);

}  // namespace tpe::adapter
