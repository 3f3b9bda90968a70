#include "impl/race/process/arena.hpp"

#include <link.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <new>
#include <span>
#include <utility>

#include "impl/race/process/ending.hpp"
#include "impl/race/process/kernel.hpp"
#include "impl/race/process/layout.hpp"
#include "impl/race/process/modules.hpp"

namespace tpe::race {

namespace arena {
namespace {

// It stands before each block. A block's size is a power of two.
struct alignas(16) Header {
    std::size_t sizeClass;
    Header* nextFree;
};

constinit Range whole;
constinit std::uintptr_t unused = 0;
constinit std::array<Header*, 65> freeLists{};

std::uintptr_t mapShared(std::size_t size) {
    const long address = kernel(SYS_mmap, 0, size, PROT_READ | PROT_WRITE,
                                MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (address < 0) {
        endAbruptly("there is no memory for the runtime");
    }
    return static_cast<std::uintptr_t>(address);
}

void reserve() {
    rlimit limit{};
    kernel(SYS_getrlimit, RLIMIT_AS, &limit);
    const std::size_t size = std::min<std::size_t>(6 * gigabyte, limit.rlim_cur / 3);
    unused = mapShared(size);
    whole = {unused, unused + size};
}

Header* headerOf(const void* block) {
    return pointerTo<Header>(addressOf(block)) - 1;
}

Range ownStatics() {
    const std::uintptr_t base = addressOf(&startOfRuntime);
    Range statics;
    for (const Elf64_Phdr& segment : std::span(
             pointerTo<const Elf64_Phdr>(base + startOfRuntime.e_phoff), startOfRuntime.e_phnum)) {
        const std::uintptr_t end = base + segment.p_vaddr + segment.p_memsz;
        if (segment.p_type == PT_GNU_RELRO) {
            statics.begin = end & ~(pageSize - 1);
        } else if (segment.p_type == PT_LOAD) {
            statics.end = roundUp(end, pageSize);
        }
    }
    return statics;
}

}  // namespace

void* allocate(std::size_t size, std::size_t alignment) {
    size = std::clamp<std::size_t>(size, 16, 64 * gigabyte);
    const auto sizeClass = static_cast<std::size_t>(std::bit_width(size - 1));
    Header*& free = freeLists[sizeClass];
    if (free != nullptr && addressOf(free + 1) % alignment == 0) {
        return std::exchange(free, free->nextFree) + 1;
    }
    if (unused == 0) {
        reserve();
    }
    const std::uintptr_t block = roundUp(unused + sizeof(Header), alignment);
    unused = block + (std::size_t{1} << sizeClass);
    if (unused > whole.end) {
        // What is left must do for the message.
        unused = block;
        endAbruptly("the runtime has run out of memory");
    }
    headerOf(pointerTo(block))->sizeClass = sizeClass;
    return pointerTo(block);
}

void deallocate(void* block) {
    if (block != nullptr) {
        Header* const header = headerOf(block);
        header->nextFree = std::exchange(freeLists[header->sizeClass], header);
    }
}

bool owns(const void* block) {
    return whole.contains(addressOf(block));
}

std::size_t sizeOf(const void* block) {
    return std::size_t{1} << headerOf(block)->sizeClass;
}

void shareStatics() {
    const Range statics = ownStatics();
    const std::uintptr_t copy = mapShared(statics.size());
    std::memcpy(pointerTo(copy), pointerTo(statics.begin), statics.size());
    kernel(SYS_mremap, copy, statics.size(), statics.size(), MREMAP_MAYMOVE | MREMAP_FIXED,
           statics.begin);
}

}  // namespace arena

// The rest replaces functions for the runtime alone: exports.map keeps it from the program.

// libbacktrace maps its memory and the files that it reads, and a mapping would end with its
// process.
void* mapIntoArena(void*, std::size_t size, int, int, int file, off_t offset) asm("mmap");
void* mapIntoArena(void* /*hint*/, std::size_t size, int /*protection*/, int /*flags*/, int file,
                   off_t offset) {
    auto* const block = static_cast<char*>(arena::allocate(size, pageSize));
    for (long done = 0, count = 1; file >= 0 && count > 0; done += count) {
        count =
            kernel(SYS_pread64, file, block + done, static_cast<long>(size) - done, offset + done);
    }
    return block;
}

// It unmaps parts too, so nothing can be used again.
int keepInArena(void*, std::size_t) asm("munmap");
int keepInArena(void* /*block*/, std::size_t /*size*/) {
    return 0;
}

// The program exits in every run, and the runtime's static objects must outlive that.
int neverDestroy(void (*)(void*), void*, void*) asm("__cxa_atexit");
int neverDestroy(void (* /*destructor*/)(void*), void* /*object*/, void* /*module*/) {
    return 0;
}

}  // namespace tpe::race

void* operator new(std::size_t size) {
    return tpe::race::arena::allocate(size);
}

void operator delete(void* block) noexcept {
    tpe::race::arena::deallocate(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    tpe::race::arena::deallocate(block);
}
