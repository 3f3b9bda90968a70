// What the streams of libstdc++.so do where no hook sees it, to themselves and to their arguments.

#include <istream>
#include <string>

#include "impl/race/calls/call.hpp"
#include "impl/race/calls/strings.hpp"
#include "impl/race/world/accesses.hpp"

#define TPE_PUT_INTO_BUFFER "_ZNSt15basic_streambufIcSt11char_traitsIcEE6xsputnEPKcl"
#define TPE_FLUSH_FILE "_ZNSt13basic_filebufIcSt11char_traitsIcEE4syncEv"
#define TPE_CLOSE_FILE "_ZNSt13basic_filebufIcSt11char_traitsIcEE5closeEv"
#define TPE_PRINT "_ZSt16__ostream_insertIcSt11char_traitsIcEERSt13basic_ostreamIT_T0_ES6_PKS3_l"
#define TPE_BEGIN_INPUT "_ZNSi6sentryC1ERSib"
#define TPE_INTO_STRING                                       \
    "IcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_R" \
    "NSt7__cxx1112basic_stringIS4_S5_T1_EE"

namespace tpe::race {

// The start of a std::streambuf.
struct StreamBuffer {
    struct Area {
        char* begin;
        char* next;
        char* end;
    };

    void* virtualTable;
    Area reading;
    Area writing;
};

namespace {

const StreamBuffer* bufferOf(const std::ios& stream) {
    return reinterpret_cast<const StreamBuffer*>(stream.rdbuf());
}

// Shows a race on a string stream or a file stream. std::cout has no buffer here, and no race.
void noteOutput(std::uintptr_t caller, const StreamBuffer* buffer, bool isWrite = true) {
    const bool isBuffered = buffer != nullptr && buffer->writing.next != nullptr;
    if (const Call call(caller); call.isProgramsOwn() && isBuffered) {
        char* const* const next = &buffer->writing.next;
        notePlainAccess({addressOf(next), addressOf(next + 1)}, isWrite, caller);
    }
}

// At the end of the input, the variable is left alone.
void noteExtraction(std::uintptr_t caller, const std::istream& stream, const void* variable,
                    std::size_t size) {
    noteBytes(caller, variable, stream.fail() ? 0 : size, true);
}

}  // namespace

TPE_INTERPOSE_VERSIONED(long, putIntoBuffer, TPE_PUT_INTO_BUFFER, "GLIBCXX_3.4",
                        StreamBuffer* buffer, const char* text, long size) {
    const long count = realFunction<putIntoBuffer>(TPE_PUT_INTO_BUFFER)(buffer, text, size);
    noteOutput(TPE_RETURN_ADDRESS, buffer);
    return count;
}

TPE_INTERPOSE_VERSIONED(void*, putCharacter, "_ZNSo3putEc", "GLIBCXX_3.4", std::ostream* stream,
                        char character) {
    realFunction<putCharacter>("_ZNSo3putEc")(stream, character);
    noteOutput(TPE_RETURN_ADDRESS, bufferOf(*stream));
    return stream;
}

// With nothing to write out, it only reads.
TPE_INTERPOSE_VERSIONED(int, flushFile, TPE_FLUSH_FILE, "GLIBCXX_3.4", StreamBuffer* buffer) {
    noteOutput(TPE_RETURN_ADDRESS, buffer, buffer->writing.next != buffer->writing.begin);
    return realFunction<flushFile>(TPE_FLUSH_FILE)(buffer);
}

TPE_INTERPOSE_VERSIONED(void*, closeFile, TPE_CLOSE_FILE, "GLIBCXX_3.4", StreamBuffer* buffer) {
    noteOutput(TPE_RETURN_ADDRESS, buffer);
    return realFunction<closeFile>(TPE_CLOSE_FILE)(buffer);
}

// operator<< for a string or a view of one.
TPE_INTERPOSE_VERSIONED(void*, printText, TPE_PRINT, "GLIBCXX_3.4.9", void* stream,
                        const char* text, long size) {
    noteBytes(TPE_RETURN_ADDRESS, text, static_cast<std::size_t>(size), false);
    return realFunction<printText>(TPE_PRINT)(stream, text, size);
}

TPE_INTERPOSE_VERSIONED(void*, writeBlock, "_ZNSo5writeEPKcl", "GLIBCXX_3.4", std::ostream* stream,
                        const char* bytes, long size) {
    const bool isRead = stream->good() && size > 0;
    noteBytes(TPE_RETURN_ADDRESS, bytes, isRead ? static_cast<std::size_t>(size) : 0, false);
    return realFunction<writeBlock>("_ZNSo5writeEPKcl")(stream, bytes, size);
}

// Every read from a stream begins with a sentry. std::cin has no buffer here, and no race.
TPE_INTERPOSE_VERSIONED(void, beginInput, TPE_BEGIN_INPUT, "GLIBCXX_3.4", void* sentry,
                        std::istream* stream, bool keepsSpace) {
    const StreamBuffer* const buffer = bufferOf(*stream);
    const bool isBuffered = buffer != nullptr && buffer->reading.next != nullptr;
    if (const Call call(TPE_RETURN_ADDRESS); call.isProgramsOwn() && isBuffered) {
        // The stream's gcount(), and not the buffer, which a lock of its own may guard.
        const std::uintptr_t count = addressOf(stream) + sizeof(void*);
        notePlainAccess({count, count + sizeof(std::streamsize)}, /*isWrite=*/true, call.caller());
    }
    realFunction<beginInput>(TPE_BEGIN_INPUT)(sentry, stream, keepsSpace);
}

TPE_INTERPOSE_VERSIONED(void*, readBlock, "_ZNSi4readEPcl", "GLIBCXX_3.4", std::istream* stream,
                        char* bytes, long size) {
    realFunction<readBlock>("_ZNSi4readEPcl")(stream, bytes, size);
    noteBytes(TPE_RETURN_ADDRESS, bytes, static_cast<std::size_t>(stream->gcount()), true);
    return stream;
}

TPE_INTERPOSE_VERSIONED(void*, readLineUpTo, "_ZSt7getline" TPE_INTO_STRING "S4_", "GLIBCXX_3.4.21",
                        std::istream* stream, std::string* line, char end) {
    realFunction<readLineUpTo>("_ZSt7getline" TPE_INTO_STRING "S4_")(stream, line, end);
    noteExtraction(TPE_RETURN_ADDRESS, *stream, line, headOfString);
    return stream;
}

#define TPE_INTERPOSE_EXTRACTION(name, symbol, version, size)                                     \
    TPE_INTERPOSE_VERSIONED(void*, name, symbol, version, std::istream* stream, void* variable) { \
        realFunction<name>(symbol)(stream, variable);                                             \
        noteExtraction(TPE_RETURN_ADDRESS, *stream, variable, size);                              \
        return stream;                                                                            \
    }

// `code` is the mangled type. An optimiser inlines most operators, which leaves their helpers.
#define TPE_INTERPOSE_OPERATOR(Type, code) \
    TPE_INTERPOSE_EXTRACTION(read_##code, "_ZNSirsER" #code, "GLIBCXX_3.4", sizeof(Type))
#define TPE_INTERPOSE_OPERATOR_AND_HELPER(Type, code)                               \
    TPE_INTERPOSE_OPERATOR(Type, code)                                              \
    TPE_INTERPOSE_EXTRACTION(extract_##code, "_ZNSi10_M_extractI" #code "EERSiRT_", \
                             "GLIBCXX_3.4.9", sizeof(Type))

TPE_INTERPOSE_EXTRACTION(readLine, "_ZSt7getline" TPE_INTO_STRING, "GLIBCXX_3.4.21", headOfString)
TPE_INTERPOSE_EXTRACTION(readWord, "_ZStrs" TPE_INTO_STRING, "GLIBCXX_3.4.21", headOfString)
TPE_INTERPOSE_OPERATOR(short, s)
TPE_INTERPOSE_OPERATOR(int, i)
TPE_INTERPOSE_OPERATOR_AND_HELPER(bool, b)
TPE_INTERPOSE_OPERATOR_AND_HELPER(unsigned short, t)
TPE_INTERPOSE_OPERATOR_AND_HELPER(unsigned, j)
TPE_INTERPOSE_OPERATOR_AND_HELPER(long, l)
TPE_INTERPOSE_OPERATOR_AND_HELPER(unsigned long, m)
TPE_INTERPOSE_OPERATOR_AND_HELPER(long long, x)
TPE_INTERPOSE_OPERATOR_AND_HELPER(unsigned long long, y)
TPE_INTERPOSE_OPERATOR_AND_HELPER(float, f)
TPE_INTERPOSE_OPERATOR_AND_HELPER(double, d)

}  // namespace tpe::race

#undef TPE_INTERPOSE_OPERATOR_AND_HELPER
#undef TPE_INTERPOSE_OPERATOR
#undef TPE_INTERPOSE_EXTRACTION
#undef TPE_INTO_STRING
#undef TPE_BEGIN_INPUT
#undef TPE_PRINT
#undef TPE_CLOSE_FILE
#undef TPE_FLUSH_FILE
#undef TPE_PUT_INTO_BUFFER
