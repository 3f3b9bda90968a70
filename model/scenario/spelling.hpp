#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tpe::model {

// Splits at spaces, tabs, line ends and no-break spaces.
std::vector<std::string> wordsOf(std::string_view text);

// Whether `text` is `word`, apart from letter case and the spaces around it.
bool isSpelled(std::string_view text, std::string_view word);

std::optional<std::size_t> findSpelling(std::string_view text,
                                        std::span<const std::string_view> words);

// A user's text for a message: quoted, escaped, and cut if it is long.
std::string quote(std::string_view text);

}  // namespace tpe::model
