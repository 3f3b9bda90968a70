#include "properties/pool/refinement/pool_access.hpp"

namespace tpe::refinement {
namespace {

using detail::platform::Operation;
using judging::Field;
using judging::Op;

std::optional<Op> opOf(Operation operation) {
    switch (operation) {
        case Operation::load:
            return Op::load;
        case Operation::store:
            return Op::store;
        case Operation::compareExchange:
            return Op::cas;
        case Operation::add:
        case Operation::exchange:
        case Operation::modify:
            return Op::update;
        case Operation::lock:
            return Op::lock;
        case Operation::unlock:
            return Op::unlock;
        default:
            return std::nullopt;
    }
}

Op opOnFlag(Op op) {
    if (op == Op::load) {
        return Op::isInterrupted;
    }
    return op == Op::store ? Op::interrupt : Op::interrupted;
}

}  // namespace

std::optional<judging::Event> poolAccessOf(int thread, const detail::platform::Request& request,
                                           const detail::PoolFields& pool,
                                           const WorkerHistory& workers, bool showsKeepAlive) {
    if (request.operation == Operation::spawn) {
        return {{workers.numberOf(thread), Op::start, Field::other, workers.lastMadeBy(thread)}};
    }
    const std::optional<Op> op = opOf(request.operation);
    if (!op) {
        return std::nullopt;
    }
    if (showsKeepAlive && request.object == &pool.keepAliveTime) {
        return {{workers.numberOf(thread), *op, Field::keepAlive}};
    }
    using Address = std::pair<const void*, Field>;
    for (const auto& [address, field] : {Address{&pool.ctl, Field::ctl},
                                         {&pool.corePoolSize, Field::core},
                                         {&pool.maximumPoolSize, Field::max},
                                         {&pool.coreThreadsTimeOut, Field::coreTimeOut},
                                         {&pool.mainLock, Field::mainLock}}) {
        if (request.object == address) {
            return {{workers.numberOf(thread), *op, field}};
        }
    }
    for (const WorkerHistory::Member& member : workers.members()) {
        if (request.object == &member.worker->state) {
            return {{workers.numberOf(thread), *op, Field::workerLock, member.number}};
        }
        if (member.hasAsItsFlag(request.object)) {
            return {{workers.numberOf(thread), opOnFlag(*op), Field::other, member.number}};
        }
    }
    return std::nullopt;
}

std::optional<judging::Event> poolAccessOf(const detail::Event& event,
                                           const detail::PoolFields& pool,
                                           const WorkerHistory& workers, bool showsKeepAlive) {
    auto access = poolAccessOf(event.move.thread, event.request, pool, workers, showsKeepAlive);
    if (access) {
        access->value = access->op == Op::interrupted ? event.replaced : event.value;
        access->outcome = event.succeeded ? model::Outcome::ok : model::Outcome::failed;
    }
    return access;
}

}  // namespace tpe::refinement
