#pragma once

// What the files of every kind of scenario have: threads, their calls, and names.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/scenario/json_file.hpp"

namespace tpe::model {

using Words = std::span<const std::string_view>;

// `what` is their plural, for the message: "calls".
std::vector<JsonValue> elementsUpTo(const JsonValue& list, int limit, std::string_view what);

// Each thread's calls. There is at least one thread.
std::vector<std::vector<JsonValue>> callsByThread(const JsonValue& threads, int mostThreads,
                                                  int mostCalls);

// Fails at `place` unless the name is one short word. `what` has it: "task".
void requireName(const JsonValue& place, const std::string& name, std::string_view what);

// The indices among `names` of those in a list, sorted and each once. No list is an empty one.
std::vector<std::size_t> choicesIn(const std::optional<JsonValue>& list, Words names);

// One call as written, split into words. Each method fails at the call's place.
class CallWords {
public:
    CallWords(const JsonValue& value, Words callNames);

    // An index into the names of the calls.
    [[nodiscard]] std::size_t call() const { return call_; }
    // The words after the call's name.
    [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }

    // `usage` follows "execute takes".
    void expect(bool satisfied, std::string_view usage) const;
    [[nodiscard]] std::size_t oneOf(std::size_t argument, Words words,
                                    std::string_view usage) const;
    // The argument is `true` or `false`.
    [[nodiscard]] bool truthOf(std::size_t argument, std::string_view usage) const;

private:
    JsonValue value_;
    std::vector<std::string> arguments_;
    std::size_t call_ = 0;
    std::string_view name_;
};

}  // namespace tpe::model
