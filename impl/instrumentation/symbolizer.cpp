#include "impl/instrumentation/symbolizer.hpp"

#include <backtrace.h>
#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <utility>

namespace tpe::instrumentation {
namespace {

std::string_view viewOf(const char* text) {
    return text != nullptr ? text : "";
}

// A program without debug information is no error here.
void ignoreError(void* /*data*/, const char* /*message*/, int /*number*/) {}

backtrace_state* symbolizer() {
    static backtrace_state* const state =
        backtrace_create_state(nullptr, /*threaded=*/1, ignoreError, nullptr);
    return state;
}

std::string_view takeWord(std::string_view& text) {
    const std::string_view word = text.substr(0, text.find_first_of(":<>()[]{} =!+-*/%&|^~,"));
    text.remove_prefix(word.size());
    return word;
}

bool skip(std::string_view& text, std::string_view prefix) {
    const bool isThere = text.starts_with(prefix);
    text.remove_prefix(isThere ? prefix.size() : 0);
    return isThere;
}

// The text starts with a bracket. Within any other kind, an angle bracket may be an operator.
void skipBrackets(std::string_view& text) {
    const bool countsAngles = text.starts_with('<');
    int others = 0;
    int angles = 0;
    do {
        const char next = text.front();
        text.remove_prefix(1);
        others += next == '(' || next == '[' || next == '{' ? 1 : 0;
        others -= next == ')' || next == ']' || next == '}' ? 1 : 0;
        if (countsAngles && others == 0) {
            angles += (next == '<' ? 1 : 0) - (next == '>' ? 1 : 0);
        }
    } while (!text.empty() && others + angles > 0);
}

// What follows the word "operator": "()", "<<", " new[]", " bool".
std::string_view takeOperator(std::string_view& text) {
    // A later < opens the template's arguments.
    std::size_t length = text.find_first_not_of(">=!+-*/%&|^~,", text.find_first_not_of('<'));
    if (text.starts_with("()") || text.starts_with("[]")) {
        length = 2;
    } else if (text.starts_with(' ')) {
        length = text.find_first_of("(<");
    }
    const std::string_view symbol = text.substr(0, length);
    text.remove_prefix(symbol.size());
    skip(text, " ");
    return symbol;
}

void replaceAll(std::string& text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != text.npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

// The compiler's, as in "worker.part.0", or a version. In g++'s name for the body of a coroutine,
// the first dot is part of a parameter's type.
std::string_view withoutSuffix(std::string_view name) {
    const std::size_t frame = name.find(".Frame.");
    return name.substr(0, name.find_first_of(".@", frame != name.npos ? frame + 1 : 0));
}

}  // namespace

void addFramesAt(std::uintptr_t instruction, std::vector<Frame>& frames) {
    const auto add = [](void* data, std::uintptr_t, const char* file, int line,
                        const char* function) {
        static_cast<std::vector<Frame>*>(data)->push_back({viewOf(function), viewOf(file), line});
        return 0;
    };
    const std::size_t before = frames.size();
    backtrace_pcinfo(symbolizer(), instruction, add, ignoreError, &frames);
    frames.resize(std::max(frames.size(), before + 1));
    // The debug information has no scope for a function that is local to its file.
    if (const std::optional<Symbol> symbol = symbolAt(instruction)) {
        frames.back().function = symbol->name;
    }
}

void addCallers(std::vector<std::uintptr_t>& instructions, std::size_t most) {
    using Target = std::pair<std::vector<std::uintptr_t>&, std::size_t>;
    const auto add = [](void* data, std::uintptr_t instruction) {
        const auto& [found, limit] = *static_cast<Target*>(data);
        found.push_back(instruction);
        return found.size() < limit ? 0 : 1;
    };
    Target target(instructions, most);
    backtrace_simple(symbolizer(), 1, add, ignoreError, &target);
}

std::optional<Symbol> symbolAt(std::uintptr_t address) {
    const auto keep = [](void* data, std::uintptr_t inside, const char* name, std::uintptr_t start,
                         std::uintptr_t /*size*/) {
        if (name != nullptr) {
            *static_cast<std::optional<Symbol>*>(data) =
                Symbol{withoutSuffix(name), inside - start};
        }
    };
    std::optional<Symbol> symbol;
    backtrace_syminfo(symbolizer(), address, keep, ignoreError, &symbol);
    return symbol;
}

std::string shortSourceOf(std::string_view path, int line) {
    return std::string(path.substr(path.rfind('/') + 1)) + ":" + std::to_string(line);
}

std::string demangled(std::string_view name) {
    std::string text(name);
    if (!name.starts_with("_Z")) {
        return text;
    }
    const std::unique_ptr<char, void (*)(void*)> result(
        abi::__cxa_demangle(text.c_str(), nullptr, nullptr, nullptr), std::free);
    return result ? result.get() : text;
}

std::string plainNameOf(std::string_view name) {
    const std::string whole = demangled(name);
    std::string plain;
    for (std::string_view rest = whole; !rest.empty();) {
        if (skip(rest, "(anonymous namespace)::")) {
            continue;
        }
        const std::string_view word = takeWord(rest);
        if (word == "operator") {
            plain.append(word).append(takeOperator(rest));
        } else if (!word.empty()) {
            plain += word.starts_with("$_") ? "lambda" : word;
        } else if (std::string_view("<([{").find(rest.front()) != std::string_view::npos) {
            plain += rest.starts_with("{lambda") ? "lambda" : "";
            const bool areParameters = rest.starts_with('(');
            skipBrackets(rest);
            while (areParameters && (skip(rest, " const") || skip(rest, " volatile") ||
                                     skip(rest, " &&") || skip(rest, " &"))) {
            }
        } else if (skip(rest, " ")) {
            // That was the return type.
            plain.clear();
        } else {
            plain += rest.front();
            rest.remove_prefix(1);
        }
    }
    replaceAll(plain, "lambda::operator()", "lambda");
    return plain;
}

}  // namespace tpe::instrumentation
