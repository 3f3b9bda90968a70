#include "model/scenario/json_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "model/scenario/read_file.hpp"
#include "model/scenario/spelling.hpp"

namespace tpe::model {
namespace {

using Json = nlohmann::json;

[[noreturn]] void refuse(std::string_view file, std::string_view place, std::string_view cause) {
    throw BadInput(fmt::format("{}: {}{}{}", file, place, place.empty() ? "" : ": ", cause));
}

std::string placeOfKey(const std::string& parent, const std::string& key) {
    const std::string quoted = quote(key);
    const bool plain = !key.empty() && quoted == '"' + key + '"';
    return parent + (parent.empty() ? "" : ".") + (plain ? key : quoted);
}

std::string placeOfElement(const std::string& parent, std::size_t index) {
    return fmt::format("{}[{}]", parent, index);
}

// A first pass that refuses broken JSON, and what the library would accept: repeated keys and deep
// nesting.
class StrictSyntax final : public nlohmann::json_sax<Json> {
public:
    StrictSyntax(std::string file, std::size_t nesting)
        : file_(std::move(file)), nesting_(nesting) {}

    bool null() override { return endValue(); }
    bool boolean(bool) override { return endValue(); }
    bool number_integer(number_integer_t) override { return endValue(); }
    bool number_unsigned(number_unsigned_t) override { return endValue(); }
    bool number_float(number_float_t, const string_t&) override { return endValue(); }
    bool string(string_t&) override { return endValue(); }
    bool binary(binary_t&) override { return endValue(); }
    bool start_object(std::size_t) override { return enter(); }
    bool start_array(std::size_t) override { return enter(); }
    bool end_object() override { return leave(); }
    bool end_array() override { return leave(); }

    bool key(string_t& name) override {
        levels_.back().key = name;
        if (!levels_.back().keys.insert(name).second) {
            refuse(file_, place(), "this key appears twice");
        }
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const Json::exception& error) override {
        constexpr std::size_t longest = 240;
        const std::string_view message = error.what();
        const std::string_view withoutErrorId = message.substr(message.find(' ') + 1);
        refuse(file_, "", fmt::format("broken JSON: {}", withoutErrorId.substr(0, longest)));
    }

private:
    struct Level {
        std::set<std::string> keys;
        std::string key;
        std::size_t index = 0;
    };

    bool enter() {
        if (levels_.size() == nesting_) {
            refuse(file_, place(), fmt::format("nesting is past the limit of {} levels", nesting_));
        }
        levels_.emplace_back();
        return true;
    }

    bool leave() {
        levels_.pop_back();
        return endValue();
    }

    bool endValue() {
        if (!levels_.empty()) {
            ++levels_.back().index;
        }
        return true;
    }

    std::string place() const {
        std::string path;
        for (const Level& level : levels_) {
            path = level.keys.empty() ? placeOfElement(path, level.index)
                                      : placeOfKey(path, level.key);
        }
        return path;
    }

    std::string file_;
    std::size_t nesting_;
    std::vector<Level> levels_;
};

std::string describe(const Json& value) {
    if (value.is_structured()) {
        return value.is_array() ? "a list" : "an object";
    }
    return value.is_string() ? quote(value.get_ref<const std::string&>()) : value.dump();
}

}  // namespace

JsonValue::JsonValue(std::shared_ptr<const Json> value, std::string file, std::string place)
    : value_(std::move(value)), file_(std::move(file)), place_(std::move(place)) {}

JsonValue JsonValue::read(const std::string& path, const JsonLimits& limits) {
    return parse(readFile(path, limits.bytes), path, limits);
}

JsonValue JsonValue::parse(std::string_view text, const std::string& nameForMessages,
                           const JsonLimits& limits) {
    if (text.size() > limits.bytes) {
        refuse(nameForMessages, "",
               fmt::format("the file's size is past the limit of {} bytes", limits.bytes));
    }
    // The library would take a NUL for the end of the file.
    if (const auto nul = text.find('\0'); nul != std::string_view::npos) {
        refuse(nameForMessages, fmt::format("byte {}", nul + 1),
               "a NUL byte: the file is binary or UTF-16; save it as UTF-8");
    }
    StrictSyntax syntax(nameForMessages, limits.nesting);
    Json::sax_parse(text, &syntax, Json::input_format_t::json, /*strict=*/true, limits.comments);
    Json document = Json::parse(text, nullptr, /*allow_exceptions=*/true, limits.comments);
    return {std::make_shared<const Json>(std::move(document)), nameForMessages, ""};
}

void JsonValue::fail(std::string_view cause) const {
    refuse(file_, place_, cause);
}

void JsonValue::expect(bool satisfied, std::string_view wanted) const {
    if (!satisfied) {
        fail(fmt::format("expected {}, found {}", wanted, describe(*value_)));
    }
}

JsonValue JsonValue::child(const Json& value, std::string place) const {
    return {std::shared_ptr<const Json>(value_, &value), file_, std::move(place)};
}

void JsonValue::allowOnly(const std::vector<std::string_view>& keys) const {
    for (const auto& [key, value] : members()) {
        if (std::ranges::find(keys, key) == keys.end()) {
            value.fail(fmt::format("unknown key; the keys here are {}", fmt::join(keys, ", ")));
        }
    }
}

JsonValue JsonValue::required(const std::string& key) const {
    std::optional<JsonValue> value = optional(key);
    if (!value) {
        fail(fmt::format("the key {} is missing", quote(key)));
    }
    return *value;
}

std::optional<JsonValue> JsonValue::optional(const std::string& key) const {
    expect(value_->is_object(), "an object");
    if (!value_->contains(key)) {
        return std::nullopt;
    }
    return child(value_->at(key), placeOfKey(place_, key));
}

std::vector<std::pair<std::string, JsonValue>> JsonValue::members() const {
    expect(value_->is_object(), "an object");
    std::vector<std::pair<std::string, JsonValue>> all;
    for (const auto& [key, value] : value_->get_ref<const Json::object_t&>()) {
        all.emplace_back(key, child(value, placeOfKey(place_, key)));
    }
    return all;
}

std::vector<JsonValue> JsonValue::elements() const {
    expect(value_->is_array(), "a list");
    std::vector<JsonValue> all;
    for (const Json& value : *value_) {
        all.push_back(child(value, placeOfElement(place_, all.size())));
    }
    return all;
}

bool JsonValue::isText() const {
    return value_->is_string();
}

std::string JsonValue::text() const {
    expect(isText(), "text in quotes");
    return value_->get<std::string>();
}

bool JsonValue::boolean() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

std::int64_t JsonValue::wholeNumber(std::int64_t least, std::int64_t most) const {
    const std::string wanted = fmt::format("a whole number from {} to {}", least, most);
    expect(value_->is_number(), wanted);
    const auto number = value_->get<long double>();
    expect(number == std::floor(number) && number >= static_cast<long double>(least) &&
               number <= static_cast<long double>(most),
           wanted);
    return value_->get<std::int64_t>();
}

void JsonValue::requireVersionUpTo(int newest) const {
    if (wholeNumber(1, std::numeric_limits<int>::max()) > newest) {
        fail(fmt::format("this tpe reads versions up to {}", newest));
    }
}

std::size_t JsonValue::oneOf(std::span<const std::string_view> words) const {
    const auto index = isText() ? findSpelling(text(), words) : std::nullopt;
    expect(index.has_value(), fmt::format("one of {}", fmt::join(words, ", ")));
    return *index;
}

std::string fileTextOf(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::string jsonString(std::string_view text) {
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tpe::model
