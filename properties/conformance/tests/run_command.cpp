#include "properties/conformance/tests/run_command.hpp"

#include <cppunit/TestAssert.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <sstream>

namespace tpe::conformance::test {

Arguments conformCommand(const Arguments& arguments) {
    Arguments command{TPE_BINARY_DIR "/bin/tpe", "conform"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

Finished finish(ChildProcess& process) {
    Finished finished;
    for (bool isOver = false; !isOver;) {
        finished.ending = process.ending();
        const ChildProcess::Output output = process.read(std::chrono::milliseconds(10));
        finished.out += output.out;
        finished.err += output.err;
        isOver = !finished.ending.empty() && output.out.empty() && output.err.empty();
    }
    return finished;
}

Finished conform(int status, const Arguments& arguments) {
    ChildProcess process(conformCommand(arguments));
    Finished finished = finish(process);
    CPPUNIT_ASSERT_EQUAL_MESSAGE(finished.out + finished.err,
                                 "exited with status " + std::to_string(status), finished.ending);
    return finished;
}

void assertHas(const std::string& text, const std::string& part) {
    CPPUNIT_ASSERT_MESSAGE("expected to find\n" + part + "\nin\n" + text,
                           text.find(part) != std::string::npos);
}

ScratchFile::ScratchFile(const std::string& text) : path_(TPE_BINARY_DIR "/tests/scratch-XXXXXX") {
    ::close(::mkstemp(path_.data()));
    std::ofstream(path_) << text;
}

ScratchFile::~ScratchFile() {
    std::remove(path_.c_str());
}

std::string contentsOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path).rdbuf();
    return text.str();
}

}  // namespace tpe::conformance::test
