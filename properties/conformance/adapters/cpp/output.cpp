#include "properties/conformance/adapters/cpp/output.hpp"

#include <cstdio>
#include <tpe/exceptions.hpp>
#include <tpe/thread.hpp>

namespace tpe::adapter {
namespace {

void describe(const std::exception_ptr& error, Json& fields) {
    try {
        std::rethrow_exception(error);
    } catch (const ScriptedFailure& failure) {
        fields["error"] = "scripted";
        fields["origin"] = failure.what();
    } catch (const ExecutionException& failure) {
        describe(failure.getCause(), fields);
        fields["error"] = "execution";
    } catch (const RejectedExecutionException&) {
        fields["error"] = "rejected";
    } catch (const std::invalid_argument&) {
        fields["error"] = "invalid";
    } catch (const InterruptedException&) {
        fields["error"] = "interrupted";
    } catch (const TimeoutException&) {
        fields["error"] = "timeout";
    } catch (const CancellationException&) {
        fields["error"] = "cancelled";
    } catch (const std::exception& other) {
        fields["error"] = "other";
        fields["message"] = other.what();
    }
}

}  // namespace

void printLine(const Json& line) {
    // One call of stdio, which locks the stream, so lines from several threads do not mix.
    std::fputs((line.dump() + '\n').c_str(), stdout);
    std::fflush(stdout);
}

void printEvent(const std::string& kind, const std::string& name, Json fields,
                const std::exception_ptr& error) {
    const Thread thread = Thread::currentThread();
    fields["event"] = kind;
    fields["name"] = name;
    fields["thread"] = thread.getName();
    fields["interrupted"] = thread.isInterrupted();
    if (error) {
        describe(error, fields);
    }
    printLine(fields);
}

}  // namespace tpe::adapter
