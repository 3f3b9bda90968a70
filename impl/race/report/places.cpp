#include "impl/race/report/places.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "impl/race/report/frames.hpp"
#include "impl/race/report/words.hpp"

namespace tpe::race {
namespace {

using instrumentation::plainNameOf;

constexpr std::size_t mostFramesShown = 12;

// Whose code a frame is. A reader cares most for the last.
enum class Author { system, library, user };

// An inlined lambda has no scope in its name, so only its file tells whose it is.
bool isSourceOfThePool(std::string_view file) {
    constexpr std::string_view own = __FILE__;
    return contains(file, std::string(own.substr(0, own.rfind("race/report/"))) + "src/");
}

Author authorOf(const Frame& frame) {
    constexpr std::array systemModules{"/libc.so",      "/libstdc++.so", "/libc++",  "/libgcc_s.so",
                                       "/libtpe_race.", "/libm.so",      "/ld-linux"};
    constexpr std::array systemHeaders{"/include/c++/", "/bits/", "/lib/gcc/", "/lib/clang/",
                                       "/called_builtins.hpp"};
    // A test framework's frames are the same in every report.
    constexpr std::array systemScopes{"std::", "__gnu_cxx::", "testing::", "Catch::", "CppUnit::"};
    const std::string name = plainNameOf(frame.function);
    const auto isModule = [&](const char* part) { return contains(frame.module, part); };
    const auto isHeader = [&](const char* part) { return contains(frame.file, part); };
    const auto isScope = [&](const char* scope) { return name.starts_with(scope); };
    if (name.empty() || name == "_start" || name.ends_with("lambda::_FUN") ||
        name.ends_with("lambda::__invoke") || std::ranges::any_of(systemModules, isModule) ||
        std::ranges::any_of(systemHeaders, isHeader) ||
        std::ranges::any_of(systemScopes, isScope)) {
        return Author::system;
    }
    const bool isLibrary = frame.file.empty() || isHeader("/usr/include/") ||
                           isHeader("include/tpe/") || isScope("tpe::on_race::") ||
                           isSourceOfThePool(frame.file);
    return isLibrary ? Author::library : Author::user;
}

// As the library's manual spells it.
std::string publicNameOf(const Frame& frame) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> spellings{{
        {"__cxx11::", ""},
        {"_V2::", ""},
        {"on_race::", ""},
        {"__atomic_base", "atomic"},
        {"__atomic_float", "atomic"},
        {"__shared_ptr_access", "shared_ptr"},
        {"__shared_ptr", "shared_ptr"},
        {"__basic_future", "future"},
    }};
    std::string name = plainNameOf(frame.function);
    for (const auto& [inner, outer] : spellings) {
        for (std::size_t at = name.find(inner); at != name.npos; at = name.find(inner)) {
            name.replace(at, inner.size(), outer);
        }
    }
    // The debug information leaves out the scopes of an inlined function on a local type.
    if (!frame.function.starts_with("_Z") && contains(frame.file, "/include/c++/")) {
        return "std::" + name;
    }
    return name == "operator()" ? "lambda" : name;
}

std::string sourceOf(const Frame& frame) {
    const bool isKnown = !frame.file.empty() && frame.line != 0;
    return isKnown ? instrumentation::shortSourceOf(frame.file, frame.line) : "";
}

// Of the frames within a call, the outermost. But a container that starts a thread is beside the
// point.
std::string nameOfCall(std::span<const Frame> frames) {
    for (const Frame& frame : frames | std::views::reverse) {
        const std::string name = publicNameOf(frame);
        if (name == "std::async" || name.starts_with("std::thread::") ||
            name.starts_with("std::jthread::")) {
            return name;
        }
        if (authorOf(frame) != Author::system || name.starts_with("std::future")) {
            break;
        }
    }
    return frames.empty() ? "" : publicNameOf(frames.back());
}

std::vector<Author> authorsOf(const std::vector<Frame>& frames) {
    std::vector<Author> authors(frames.size());
    std::ranges::transform(frames, authors.begin(), authorOf);
    return authors;
}

}  // namespace

Place placeOf(std::span<const std::uintptr_t> stack) {
    const std::vector<Frame> frames = symbolize(stack);
    const std::vector<Author> authors = authorsOf(frames);
    if (frames.empty()) {
        return {};
    }
    const auto index =
        static_cast<std::size_t>(std::ranges::max_element(authors) - authors.begin());
    if (authors[index] == Author::system) {
        return {publicNameOf(frames[index]), "", ""};
    }
    return {nameOfCall(std::span(frames).first(index)), publicNameOf(frames[index]),
            sourceOf(frames[index])};
}

std::vector<std::string> framesOf(std::span<const std::uintptr_t> stack) {
    const std::vector<Frame> frames = symbolize(stack);
    const std::vector<Author> authors = authorsOf(frames);
    const auto firstOwn = static_cast<std::size_t>(
        std::ranges::find_if(authors, [](Author author) { return author != Author::system; }) -
        authors.begin());
    std::vector<std::string> lines;
    for (std::size_t index = 0; index < frames.size() && lines.size() < mostFramesShown; ++index) {
        const std::string name = publicNameOf(frames[index]);
        if (authors[index] != Author::system) {
            const std::string source = sourceOf(frames[index]);
            lines.push_back(source.empty() ? name : std::string(name).append(" ").append(source));
        } else if (!name.empty() && (index + 1 == firstOwn || firstOwn == frames.size())) {
            // Of the system's frames only the one that was called, unless there are no others.
            lines.push_back(name);
        }
    }
    return lines;
}

bool passesThrough(std::span<const std::uintptr_t> stack, const std::string& function) {
    return std::ranges::any_of(symbolize(stack), [&](const Frame& frame) {
        return contains(instrumentation::demangled(frame.function), function);
    });
}

std::string globalAt(std::uintptr_t address) {
    const std::optional<instrumentation::Symbol> symbol = instrumentation::symbolAt(address);
    if (!symbol) {
        return "";
    }
    const std::string name = plainNameOf(symbol->name);
    return symbol->offset == 0 ? name : name + '+' + std::to_string(symbol->offset);
}

}  // namespace tpe::race
