#pragma once

#include <cstdint>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/scenario/bad_input.hpp"

namespace tpe::model {

struct JsonLimits {
    std::size_t bytes = std::size_t{1} << 20;
    std::size_t nesting = 16;
    bool comments = true;  // As in C++. For what people write; a protocol has none.
};

// A value in a JSON file that knows its place, as in "a.json: threads[0][1]". Every accessor throws
// BadInput when the value is not what was asked for.
class JsonValue {
public:
    // Both skip a UTF-8 byte-order mark, and refuse a key that appears twice in an object. `read`
    // may throw ReadStopped.
    static JsonValue read(const std::string& path, const JsonLimits& limits = {});
    static JsonValue parse(std::string_view text, const std::string& nameForMessages,
                           const JsonLimits& limits = {});

    [[noreturn]] void fail(std::string_view cause) const;

    // Objects.
    void allowOnly(const std::vector<std::string_view>& keys) const;
    JsonValue required(const std::string& key) const;
    std::optional<JsonValue> optional(const std::string& key) const;
    std::vector<std::pair<std::string, JsonValue>> members() const;

    std::vector<JsonValue> elements() const;
    bool isText() const;
    std::string text() const;
    bool boolean() const;
    std::int64_t wholeNumber(std::int64_t least, std::int64_t most) const;
    // For the number that a file gives as its format's version.
    void requireVersionUpTo(int newest) const;

    // The index of this text among `words`, apart from letter case and surrounding spaces.
    std::size_t oneOf(std::span<const std::string_view> words) const;

    const nlohmann::json& json() const { return *value_; }

private:
    JsonValue(std::shared_ptr<const nlohmann::json> value, std::string file, std::string place);

    JsonValue child(const nlohmann::json& value, std::string place) const;
    void expect(bool satisfied, std::string_view wanted) const;

    std::shared_ptr<const nlohmann::json> value_;  // Keeps the whole document alive.
    std::string file_;
    std::string place_;
};

// Indented, with a last line end.
std::string fileTextOf(const nlohmann::json& json);

// `text` as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD.
std::string jsonString(std::string_view text);

}  // namespace tpe::model
