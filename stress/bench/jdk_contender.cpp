#include <sched.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <map>
#include <memory>
#include <system_error>

#include "stress/bench/contender.hpp"

namespace tpe::bench {
namespace {

// A JVM that answers each line "WORK TASKS PRODUCERS WORKERS NANOS" with the fields of a Sample.
// It ends when its input does, even in the middle of a round.
class Jvm {
public:
    Jvm() {
        std::array<int, 2> ends{};
        if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
            throw std::system_error(errno, std::generic_category(), "socketpair");
        }
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
        // A fixed, touched heap and the throughput collector are the JVM's best case here.
        const std::array<const char*, 7> arguments{"java",
                                                   "-Xms2g",
                                                   "-Xmx2g",
                                                   "-XX:+AlwaysPreTouch",
                                                   "-XX:+UseParallelGC",
                                                   JDK_CONTENDER_SOURCE,
                                                   nullptr};
        const int error = posix_spawnp(&process_, "java", &actions, nullptr,
                                       const_cast<char* const*>(arguments.data()), environ);
        posix_spawn_file_actions_destroy(&actions);
        close(ends[1]);
        replies_ = fdopen(ends[0], "r");
        if (error != 0) {
            std::fclose(replies_);
            throw std::system_error(error, std::generic_category(), "cannot start java");
        }
    }

    Jvm(const Jvm&) = delete;
    Jvm& operator=(const Jvm&) = delete;

    ~Jvm() {
        std::fclose(replies_);
        waitpid(process_, nullptr, 0);
    }

    Sample measure(const Job& job) {
        dprintf(fileno(replies_), "%s %lld %d %d %d\n", std::string(nameOf(job.work)).c_str(),
                static_cast<long long>(job.tasks), job.producers, job.workers, job.taskNanos);
        Sample sample;
        // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): our own program's output
        if (std::fscanf(replies_, "%" SCNd64 " %lf %lf %lf %lf %lf %lf", &sample.tasks,
                        &sample.wallNanos, &sample.cpuNanos, &sample.bytes, &sample.p50Nanos,
                        &sample.p99Nanos, &sample.p999Nanos) != 7) {
            throw WrongResult("the JVM gave no figures");
        }
        return sample;
    }

private:
    pid_t process_ = 0;
    std::FILE* replies_ = nullptr;
};

int usableCores() {
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    return CPU_COUNT(&cores);
}

}  // namespace

Contender jdkContender() {
    // A JVM inherits the process's cores, and sizes itself by them once.
    const auto byCores = std::make_shared<std::map<int, Jvm>>();
    return {"JDK", [byCores](const Job& job) { return (*byCores)[usableCores()].measure(job); }};
}

}  // namespace tpe::bench
