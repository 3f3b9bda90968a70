// How far the libraries' functions reach into a buffer. In the wrong form another thread touches
// the last byte that the call uses, and in the right form the byte after it.

#include <strings.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <cwchar>
#include <string_view>

#include "case.hpp"

namespace cases {
namespace {

using BufferCall = void (*)(char* text);
enum class Use { reading, writing };

// The other thread only reads what the call writes, so the call's access cannot be a mere read.
template <Use kind, std::size_t size, BufferCall call>
void extent(bool isRight) {
    alignas(8) std::array<char, 64> text{"12 34"};
    volatile char& edge = text[isRight ? size : size - 1];
    const char same = edge;
    const auto touch = [&] {
        if (kind == Use::reading) {
            edge = same;
        } else {
            use(edge);
        }
    };
    together({touch, [&] { call(text.data()); }});
}

template <std::size_t size, BufferCall call>
constexpr Case reads(const char* name) {
    return {name, extent<Use::reading, size, call>, "data-race", "extents.cpp:[0-9]+"};
}

template <std::size_t size, BufferCall call>
constexpr Case writes(const char* name) {
    return {name, extent<Use::writing, size, call>, "data-race", "extents.cpp:[0-9]+"};
}

template <class Result>
void expect(Result actual, Result expected) {
    if (actual != expected) {
        std::abort();
    }
}

// Three bytes wait in it, and it has room for more.
int socketWithInput() {
    std::array<int, 2> ends{};
    expect(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
    expect(write(ends[1], "abc", 3), 3L);
    return ends[0];
}

FILE* streamWithInput() {
    static std::array<char, 8> input{"7\nabc"};
    return fmemopen(input.data(), std::strlen(input.data()), "r");
}

int fileWithInput() {
    const int file = fileno(std::tmpfile());
    expect(write(file, "abc", 3), 3L);
    return file;
}

struct Pieces {
    explicit Pieces(char* text) : pieces{{{text, 2}, {text + 2, 2}}} {
        message.msg_iov = pieces.data();
        message.msg_iovlen = pieces.size();
    }

    std::array<iovec, 2> pieces;
    msghdr message{};
};

wchar_t* wide(char* text) {
    return reinterpret_cast<wchar_t*>(text);
}

// NOLINTBEGIN(bugprone-unchecked-string-to-number-conversion, bugprone-unsafe-functions)

void scanAfterOthers(char* text) {
    int consumed = 0;
    expect(std::sscanf("%]x 9 7", "%%%*[]x]%n%*d %hd", &consumed, reinterpret_cast<short*>(text)),
           1);
}

// The second conversion fails, so it stores nothing.
void scanUntilMismatch(char* text) {
    expect(std::sscanf("ab x", "%s %d", text, reinterpret_cast<int*>(text + 4)), 1);
}

// The copy does not escape, so the compiler knows that the two cannot overlap.
void copyTwelve(char* text) {
    std::array<char, 32> copy{};
    std::copy(text, text + 12, copy.begin());
    const volatile std::size_t anywhere = 0;
    use(copy[anywhere]);
}

void splitOnce(char* text) {
    char* position = nullptr;
    expect(strtok_r(text, " ", &position), text);
}

void breakDownTime(char* text) {
    const std::time_t time = 0;
    expect(gmtime_r(&time, reinterpret_cast<std::tm*>(text))->tm_year, 70);
}

void formatYear(char* text) {
    const std::tm time{};
    expect(std::strftime(text, 16, "%Y", &time), 4UL);
}

constexpr std::array extentTable{
    reads<4, [](char* text) { expect(std::strchr(text, '3'), text + 3); }>("strchr"),
    reads<6, [](char* text) { expect<char*>(std::strchr(text, 'x'), nullptr); }>("strchr-in-vain"),
    reads<6, [](char* text) { expect(std::strrchr(text, '1'), text); }>("strrchr"),
    reads<4, [](char* text) { expect(std::strstr(text, " 3"), text + 2); }>("strstr"),
    reads<3, [](char* text) { expect(std::strpbrk(text, ", "), text + 2); }>("strpbrk"),
    reads<3, [](char* text) { expect(std::strspn(text, "21"), 2UL); }>("strspn"),
    reads<4, [](char* text) { expect(std::strcspn(text, "43"), 3UL); }>("strcspn"),
    reads<3, [](char* text) { expect(std::strcmp(text, "12") > 0, true); }>("strcmp"),
    reads<2, [](char* text) { expect(std::strncmp(text, "12x", 2), 0); }>("strncmp"),
    reads<4, [](char* text) { expect(strcasecmp(text, "12 X") < 0, true); }>("strcasecmp"),
    reads<2, [](char* text) { expect(strncasecmp(text, "12X", 2), 0); }>("strncasecmp"),
    reads<4, [](char* text) { expect(std::string_view(text, 4) == "12 3", true); }>("view-equals"),
    reads<12, copyTwelve>("std-copy"),
    reads<3, [](char* text) { expect(std::strtol(text, nullptr, 10), 12L); }>("strtol"),
    reads<3, [](char* text) { expect(std::strtoull(text, nullptr, 16), 18ULL); }>("strtoull"),
    reads<3, [](char* text) { expect(std::strtod(text, nullptr), 12.0); }>("strtod"),
    reads<3, [](char* text) { expect(std::atol(text), 12L); }>("atol"),
    reads<6, [](char* text) { expect(std::sscanf(text, "%*d"), 0); }>("sscanf-input"),
    reads<12, [](char* text) { expect(std::wcslen(wide(text)), 2UL); }>("wcslen"),
    reads<3, [](char* text) { expect(pwrite(fileWithInput(), text, 3, 0), 3L); }>("pwrite"),
    reads<3, [](char* text) { expect(sendto(socketWithInput(), text, 3, 0, nullptr, 0), 3L); }>(
        "sendto"),
    reads<4,
          [](char* text) { expect(writev(socketWithInput(), Pieces(text).pieces.data(), 2), 4L); }>(
        "writev"),
    reads<4,
          [](char* text) {
              Pieces all(text);
              expect(sendmsg(socketWithInput(), &all.message, 0), 4L);
          }>("sendmsg"),
    writes<3, [](char* text) { escape(stpcpy(text, "ab")); }>("stpcpy"),
    writes<2, [](char* text) { escape(mempcpy(text, "ab", 2)); }>("mempcpy"),
    writes<12, [](char* text) { std::fill_n(text, 12, 'x'); }>("std-fill"),
    writes<4, [](char* text) { bzero(text, 4); }>("bzero"),
    writes<3, [](char* text) { expect(std::sprintf(text, "ab"), 2); }>("sprintf"),
    writes<3, [](char* text) { expect(std::snprintf(text, 8, "%s", "ab"), 2); }>("snprintf"),
    writes<8, [](char* text) { escape(std::wmemset(wide(text), L'x', 2)); }>("wmemset"),
    writes<8, [](char* text) { escape(std::wmemcpy(wide(text), L"a", 2)); }>("wmemcpy"),
    writes<2, scanAfterOthers>("sscanf-number"),
    writes<3, scanUntilMismatch>("sscanf-word"),
    writes<4,
           [](char* text) {
               expect(std::fscanf(streamWithInput(), "%f", reinterpret_cast<float*>(text)), 1);
           }>("fscanf"),
    writes<3, [](char* text) { expect(std::fgets(text, 16, streamWithInput()), text); }>("fgets"),
    writes<5, [](char* text) { expect(std::fread(text, 1, 16, streamWithInput()), 5UL); }>("fread"),
    writes<2, [](char* text) { expect(pread(fileWithInput(), text, 8, 1), 2L); }>("pread"),
    writes<3,
           [](char* text) {
               expect(recvfrom(socketWithInput(), text, 8, 0, nullptr, nullptr), 3L);
           }>("recvfrom"),
    writes<3,
           [](char* text) { expect(readv(socketWithInput(), Pieces(text).pieces.data(), 2), 3L); }>(
        "readv"),
    writes<3,
           [](char* text) {
               Pieces all(text);
               expect(recvmsg(socketWithInput(), &all.message, 0), 3L);
           }>("recvmsg"),
    writes<3, splitOnce>("strtok_r"),
    writes<sizeof(std::tm), breakDownTime>("gmtime_r"),
    writes<5, formatYear>("strftime"),
};

// NOLINTEND(bugprone-unchecked-string-to-number-conversion, bugprone-unsafe-functions)

}  // namespace

std::span<const Case> extentCases() {
    return extentTable;
}

}  // namespace cases
