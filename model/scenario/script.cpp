#include "model/scenario/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

#include "model/scenario/spelling.hpp"

namespace tpe::model {

std::vector<JsonValue> elementsUpTo(const JsonValue& list, int limit, std::string_view what) {
    std::vector<JsonValue> elements = list.elements();
    if (std::ssize(elements) > limit) {
        list.fail(fmt::format("{} {} are past the limit of {}", elements.size(), what, limit));
    }
    return elements;
}

std::vector<std::vector<JsonValue>> callsByThread(const JsonValue& threads, int mostThreads,
                                                  int mostCalls) {
    std::vector<std::vector<JsonValue>> calls;
    for (const JsonValue& thread : elementsUpTo(threads, mostThreads, "threads")) {
        calls.push_back(elementsUpTo(thread, mostCalls, "calls"));
    }
    if (calls.empty()) {
        threads.fail("a scenario needs at least one thread");
    }
    return calls;
}

void requireName(const JsonValue& place, const std::string& name, std::string_view what) {
    constexpr std::size_t longest = 64;
    if (name.size() > longest) {
        place.fail(fmt::format("the {}'s name is past the limit of {} bytes", what, longest));
    }
    const auto isControl = [](unsigned char byte) { return std::iscntrl(byte) != 0; };
    if (wordsOf(name) != std::vector{name} || std::ranges::any_of(name, isControl)) {
        place.fail(fmt::format("a {} takes a name without control characters or spaces", what));
    }
}

std::vector<std::size_t> choicesIn(const std::optional<JsonValue>& list, Words names) {
    std::set<std::size_t> chosen;
    for (const JsonValue& name : list ? list->elements() : std::vector<JsonValue>()) {
        chosen.insert(name.oneOf(names));
    }
    return {chosen.begin(), chosen.end()};
}

CallWords::CallWords(const JsonValue& value, Words callNames)
    : value_(value), arguments_(wordsOf(value.text())) {
    const std::string written = arguments_.empty() ? "" : arguments_.front();
    const auto index = findSpelling(written, callNames);
    if (!index) {
        value.fail(fmt::format("unknown call {}; the calls are {}", quote(written),
                               fmt::join(callNames, ", ")));
    }
    call_ = *index;
    name_ = callNames[call_];
    arguments_.erase(arguments_.begin());
}

void CallWords::expect(bool satisfied, std::string_view usage) const {
    if (!satisfied) {
        value_.fail(fmt::format("{}: {} takes {}", quote(value_.text()), name_, usage));
    }
}

std::size_t CallWords::oneOf(std::size_t argument, Words words, std::string_view usage) const {
    const auto index =
        argument < arguments_.size() ? findSpelling(arguments_[argument], words) : std::nullopt;
    expect(index.has_value(), usage);
    return *index;
}

bool CallWords::truthOf(std::size_t argument, std::string_view usage) const {
    constexpr auto names = std::to_array<std::string_view>({"false", "true"});
    return oneOf(argument, names, usage) == 1;
}

}  // namespace tpe::model
