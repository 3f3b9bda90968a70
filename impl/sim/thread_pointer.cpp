#include "impl/sim/thread_pointer.hpp"

#include <cstdlib>

#ifdef __x86_64__
#include <asm/hwcap2.h>
#include <asm/prctl.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

namespace tpe {
inline namespace on_sim {
namespace detail {

#ifdef __x86_64__

void* currentThreadPointer() {
    void* pointer = nullptr;
    asm volatile("mov %%fs:0, %0" : "=r"(pointer));
    return pointer;
}

void loadThreadPointer(void* pointer) {
    static const bool hasInstruction = (getauxval(AT_HWCAP2) & HWCAP2_FSGSBASE) != 0;
    if (hasInstruction) {
        asm volatile("wrfsbase %0" : : "r"(pointer) : "memory");
    } else {
        syscall(SYS_arch_prctl, ARCH_SET_FS, pointer);
    }
}

#elif defined(__aarch64__)

void* currentThreadPointer() {
    void* pointer = nullptr;
    asm volatile("mrs %0, tpidr_el0" : "=r"(pointer));
    return pointer;
}

void loadThreadPointer(void* pointer) {
    asm volatile("msr tpidr_el0, %0" : : "r"(pointer) : "memory");
}

#else

void* currentThreadPointer() {
    std::abort();
}

void loadThreadPointer(void* /*pointer*/) {
    std::abort();
}

#endif

}  // namespace detail
}  // namespace on_sim
}  // namespace tpe
