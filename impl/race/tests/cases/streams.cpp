// What the standard streams do for the program, in code without hooks.

#include <fstream>
#include <iostream>
#include <sstream>
#include <string>

#include "case.hpp"

namespace cases {
namespace {

void sharedLines(bool isRight) {
    std::istringstream lines("a\nb\n");
    const auto readLine = [&] {
        std::string line;
        std::getline(lines, line);
    };
    underLock(isRight, readLine, readLine);
}

// The standard lets threads share std::cin.
void sharedNumbers(bool isRight) {
    std::istringstream numbers("1 2");
    const auto readNumber = [&] {
        int number = 0;
        (isRight ? std::cin : numbers) >> number;
    };
    together({readNumber, readNumber});
}

// And std::cout.
void sharedLineEnds(bool isRight) {
    std::ostringstream text;
    const auto endLine = [&] { (isRight ? std::cout : text).put('\n').flush(); };
    together({endLine, endLine});
}

template <void (*disturb)(std::ofstream&)>
void sharedLog(bool isRight) {
    std::ofstream log("/dev/null");
    log << "begun";
    underLock(
        isRight, [&] { log << "going on"; }, [&] { disturb(log); });
}

// With nothing to write out, a flush changes nothing.
void sharedFlushes(bool isRight) {
    std::ofstream log("/dev/null");
    log << "begun";
    if (isRight) {
        log.flush();
    }
    const auto flush = [&] { log.flush(); };
    together({flush, flush});
}

// The right form's stream has ended, and leaves the variable alone.
template <class Number>
void numberIsExtracted(bool isRight) {
    std::istringstream input(isRight ? "" : "1");
    Number number{};
    together({[&] { input >> number; }, [&] { use(static_cast<int>(number)); }});
}

template <void (*extract)(std::istream&, std::string&)>
void textIsExtracted(bool isRight) {
    std::istringstream input("word");
    std::string text;
    underLock(
        isRight, [&] { extract(input, text); }, [&] { use(static_cast<int>(text.size())); });
}

void byLine(std::istream& input, std::string& text) {
    std::getline(input, text);
}

void byField(std::istream& input, std::string& text) {
    std::getline(input, text, ',');
}

void byWord(std::istream& input, std::string& text) {
    input >> text;
}

void blockIsRead(bool isRight) {
    std::istringstream input("abc");
    std::array<char, 8> block{};
    together(
        {[&] { input.read(block.data(), block.size()); }, [&] { use(block[isRight ? 3 : 2]); }});
}

void blockIsWritten(bool isRight) {
    std::ostringstream output;
    std::array<char, 8> block{};
    together({[&] { output.write(block.data(), 3); }, [&] { block[isRight ? 3 : 2] = 'x'; }});
}

constexpr const char* amongStreams = "streams.cpp:[0-9]+";

constexpr std::array streamTable{
    Case{"getline", sharedLines, "data-race", amongStreams},
    Case{"extraction", sharedNumbers, "data-race", amongStreams},
    Case{"put", sharedLineEnds, "data-race", amongStreams},
    Case{"flush", sharedLog<[](std::ofstream& log) { log.flush(); }>, "data-race", amongStreams},
    Case{"close", sharedLog<[](std::ofstream& log) { log.close(); }>, "data-race", amongStreams},
    Case{"two-flushes", sharedFlushes, "data-race", amongStreams},
    Case{"extracted-int", numberIsExtracted<int>, "data-race", amongStreams},
    Case{"extracted-double", numberIsExtracted<double>, "data-race", amongStreams},
    Case{"extracted-line", textIsExtracted<byLine>, "data-race", amongStreams},
    Case{"extracted-field", textIsExtracted<byField>, "data-race", amongStreams},
    Case{"extracted-word", textIsExtracted<byWord>, "data-race", amongStreams},
    Case{"block-of-istream", blockIsRead, "data-race", amongStreams},
    Case{"block-of-ostream", blockIsWritten, "data-race", amongStreams},
};

}  // namespace

std::span<const Case> streamCases() {
    return streamTable;
}

}  // namespace cases
