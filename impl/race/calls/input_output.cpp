// The bytes that the calls for input and output read and write.

#include <sys/socket.h>
#include <sys/uio.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <span>

#include "impl/race/calls/call.hpp"
#include "impl/race/calls/strings.hpp"

namespace tpe::race {
namespace {

long noteReceived(std::uintptr_t caller, void* buffer, std::size_t size, long count) {
    noteBytes(caller, buffer, std::min(size, static_cast<std::size_t>(std::max(count, 0L))), true);
    return count;
}

// The first `most` bytes of a gathered write or a scattered read.
void notePieces(std::uintptr_t caller, const iovec* pieces, std::size_t count, std::size_t most,
                bool isWrite) {
    // The kernel refuses these.
    if (pieces == nullptr || count > IOV_MAX) {
        return;
    }
    for (const iovec& piece : std::span(pieces, count)) {
        const std::size_t size = std::min(piece.iov_len, most);
        noteBytes(caller, piece.iov_base, size, isWrite);
        most -= size;
    }
}

}  // namespace

// Whoever receives the bytes may free them, so they are read before the call.

TPE_INTERPOSE(long, write, int descriptor, const void* bytes, std::size_t size) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, false);
    return TPE_REAL(write)(descriptor, bytes, size);
}

TPE_INTERPOSE(long, send, int descriptor, const void* bytes, std::size_t size, int flags) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, false);
    return TPE_REAL(send)(descriptor, bytes, size, flags);
}

TPE_INTERPOSE(long, sendto, int descriptor, const void* bytes, std::size_t size, int flags,
              const sockaddr* address, socklen_t addressSize) {
    noteBytes(TPE_RETURN_ADDRESS, bytes, size, false);
    return TPE_REAL(sendto)(descriptor, bytes, size, flags, address, addressSize);
}

TPE_INTERPOSE(long, writev, int descriptor, const iovec* pieces, int count) {
    notePieces(TPE_RETURN_ADDRESS, pieces, static_cast<std::size_t>(count), anyLength, false);
    return TPE_REAL(writev)(descriptor, pieces, count);
}

TPE_INTERPOSE(long, sendmsg, int descriptor, const msghdr* message, int flags) {
    if (message != nullptr) {
        notePieces(TPE_RETURN_ADDRESS, message->msg_iov, message->msg_iovlen, anyLength, false);
    }
    return TPE_REAL(sendmsg)(descriptor, message, flags);
}

TPE_INTERPOSE(long, read, int descriptor, void* buffer, std::size_t size) {
    return noteReceived(TPE_RETURN_ADDRESS, buffer, size, TPE_REAL(read)(descriptor, buffer, size));
}

TPE_INTERPOSE(long, recv, int descriptor, void* buffer, std::size_t size, int flags) {
    return noteReceived(TPE_RETURN_ADDRESS, buffer, size,
                        TPE_REAL(recv)(descriptor, buffer, size, flags));
}

TPE_INTERPOSE(long, recvfrom, int descriptor, void* buffer, std::size_t size, int flags,
              sockaddr* address, socklen_t* addressSize) {
    return noteReceived(TPE_RETURN_ADDRESS, buffer, size,
                        TPE_REAL(recvfrom)(descriptor, buffer, size, flags, address, addressSize));
}

TPE_INTERPOSE(long, readv, int descriptor, const iovec* pieces, int count) {
    const long received = TPE_REAL(readv)(descriptor, pieces, count);
    if (received > 0) {
        notePieces(TPE_RETURN_ADDRESS, pieces, static_cast<std::size_t>(count),
                   static_cast<std::size_t>(received), true);
    }
    return received;
}

TPE_INTERPOSE(long, recvmsg, int descriptor, msghdr* message, int flags) {
    const long received = TPE_REAL(recvmsg)(descriptor, message, flags);
    if (received > 0) {
        notePieces(TPE_RETURN_ADDRESS, message->msg_iov, message->msg_iovlen,
                   static_cast<std::size_t>(received), true);
    }
    return received;
}

// A program that is built with _FILE_OFFSET_BITS=64 calls the second name.
#define TPE_INTERPOSE_AT_OFFSET(suffix)                                                      \
    TPE_INTERPOSE(long, pwrite##suffix, int descriptor, const void* bytes, std::size_t size, \
                  off_t offset) {                                                            \
        noteBytes(TPE_RETURN_ADDRESS, bytes, size, false);                                   \
        return TPE_REAL(pwrite##suffix)(descriptor, bytes, size, offset);                    \
    }                                                                                        \
    TPE_INTERPOSE(long, pread##suffix, int descriptor, void* buffer, std::size_t size,       \
                  off_t offset) {                                                            \
        return noteReceived(TPE_RETURN_ADDRESS, buffer, size,                                \
                            TPE_REAL(pread##suffix)(descriptor, buffer, size, offset));      \
    }

TPE_INTERPOSE_AT_OFFSET()
TPE_INTERPOSE_AT_OFFSET(64)

#undef TPE_INTERPOSE_AT_OFFSET

TPE_INTERPOSE(int, puts, const char* text) {
    noteString(TPE_RETURN_ADDRESS, text);
    return TPE_REAL(puts)(text);
}

TPE_INTERPOSE(int, fputs, const char* text, FILE* stream) {
    noteString(TPE_RETURN_ADDRESS, text);
    return TPE_REAL(fputs)(text, stream);
}

TPE_INTERPOSE(std::size_t, fwrite, const void* items, std::size_t size, std::size_t count,
              FILE* stream) {
    noteBytes(TPE_RETURN_ADDRESS, items, size * count, false);
    return TPE_REAL(fwrite)(items, size, count, stream);
}

TPE_INTERPOSE(std::size_t, fread, void* items, std::size_t size, std::size_t most, FILE* stream) {
    const std::size_t count = TPE_REAL(fread)(items, size, most, stream);
    noteBytes(TPE_RETURN_ADDRESS, items, size * count, true);
    return count;
}

TPE_INTERPOSE(char*, fgets, char* buffer, int size, FILE* stream) {
    char* const line = TPE_REAL(fgets)(buffer, size, stream);
    if (line != nullptr) {
        noteBytes(TPE_RETURN_ADDRESS, line, lengthOf(line) + 1, true);
    }
    return line;
}

}  // namespace tpe::race
