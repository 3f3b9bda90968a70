#pragma once

#include <string>
#include <vector>

#include "properties/conformance/session/child_process.hpp"

namespace tpe::conformance::test {

using Arguments = std::vector<std::string>;

inline const std::string conformanceFolder = TPE_SOURCE_DIR "/properties/conformance/";
inline const std::string cppAdapter = TPE_BINARY_DIR "/share/tpe/adapters/cpp";

struct Finished {
    std::string ending;
    std::string out;
    std::string err;
};

Arguments conformCommand(const Arguments& arguments);
Finished finish(ChildProcess& process);

// Runs `tpe conform`, and asserts its exit status.
Finished conform(int status, const Arguments& arguments);

void assertHas(const std::string& text, const std::string& part);

// A file that is deleted with this object.
class ScratchFile {
public:
    explicit ScratchFile(const std::string& text = "");
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile();

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

std::string contentsOf(const std::string& path);

}  // namespace tpe::conformance::test
