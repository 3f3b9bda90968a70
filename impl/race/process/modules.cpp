#include "impl/race/process/modules.hpp"

#include <link.h>

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "impl/race/process/kernel.hpp"
#include "impl/race/process/layout.hpp"

namespace tpe::race {

namespace {

struct Module {
    std::uintptr_t base = 0;
    Range code{};
    bool isInstrumented = false;
    std::string name{};
};

bool namesHooks(const Elf64_Dyn* entry, std::uintptr_t base) {
    std::uintptr_t names = 0;
    std::size_t size = 0;
    for (; entry->d_tag != DT_NULL; ++entry) {
        names = entry->d_tag == DT_STRTAB ? entry->d_un.d_ptr : names;
        size = entry->d_tag == DT_STRSZ ? entry->d_un.d_val : size;
    }
    // The loader does not relocate the kernel's own library.
    const std::string_view table(pointerTo<const char>(names < base ? base + names : names), size);
    return table.find("__tsan_init") != std::string_view::npos;
}

Module describeModule(const dl_phdr_info& loaded) {
    const std::string_view path = loaded.dlpi_name;
    Module module{.base = loaded.dlpi_addr, .name = std::string(path.substr(path.rfind('/') + 1))};
    for (const Elf64_Phdr& segment : std::span(loaded.dlpi_phdr, loaded.dlpi_phnum)) {
        const std::uintptr_t begin = module.base + segment.p_vaddr;
        if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X) != 0) {
            module.code = {module.code.begin != 0 ? module.code.begin : begin,
                           begin + segment.p_memsz};
        } else if (segment.p_type == PT_DYNAMIC) {
            module.isInstrumented = namesHooks(pointerTo<const Elf64_Dyn>(begin), module.base);
        }
    }
    module.isInstrumented = module.isInstrumented && !isRuntimeCode(module.code.begin);
    return module;
}

constinit std::vector<Module> knownModules;

void listModules() {
    knownModules.clear();
    const auto add = [](dl_phdr_info* loaded, std::size_t /*size*/, void* /*unused*/) {
        knownModules.push_back(describeModule(*loaded));
        return 0;
    };
    dl_iterate_phdr(add, nullptr);
}

const Module* findModule(std::uintptr_t code) {
    for (const Module& module : knownModules) {
        if (module.code.contains(code)) {
            return &module;
        }
    }
    return nullptr;
}

// Null for code that the program has generated.
const Module* moduleOf(std::uintptr_t code) {
    if (const Module* const module = findModule(code)) {
        return module;
    }
    listModules();
    return findModule(code);
}

}  // namespace

bool isInstrumented(std::uintptr_t code) {
    const Module* const module = moduleOf(code);
    return module != nullptr && module->isInstrumented;
}

bool hasInstrumentedModule() {
    listModules();
    return std::ranges::any_of(knownModules, &Module::isInstrumented);
}

bool isRuntimeCode(std::uintptr_t code) {
    return Range{addressOf(&startOfRuntime), addressOf(&endOfRuntimeCode)}.contains(code);
}

std::string moduleNameOf(std::uintptr_t code) {
    const Module* const module = moduleOf(code);
    return module != nullptr ? module->name : "";
}

std::uint64_t portableAddressOf(std::uintptr_t code) {
    const Module* const module = moduleOf(code);
    if (module == nullptr) {
        return code;
    }
    return static_cast<std::uint64_t>(module - knownModules.data()) << 32 | (code - module->base);
}

}  // namespace tpe::race
