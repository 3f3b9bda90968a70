// Where each of the pool's methods begins.

#include "model/pool/step_builder.hpp"

namespace tpe::model::detail {
namespace {

Action firstAction(const Call& call, const Model& model) {
    const auto setter = [&] {
        return model.semantics() == Semantics::repaired ? Action::SetterLock
                                                        : firstOfSetter(call, model);  // R3
    };
    switch (call.kind) {
        case CallKind::execute:
            return Action::ExecuteLoadCtl;
        case CallKind::remove:
            return Action::RemoveTask;
        case CallKind::shutdown:
        case CallKind::shutdownNow:
            return Action::ShutdownLock;
        case CallKind::awaitTermination:
            return Action::AwaitLock;
        case CallKind::setCorePoolSize:
            return call.size < 0 ? Action::None : setter();
        case CallKind::setMaximumPoolSize:
            return call.size <= 0 ? Action::None : setter();
        case CallKind::allowCoreThreadTimeOut:
            return setter();
        case CallKind::prestartCoreThread:
            return Action::PrestartLoadCtl;
        case CallKind::setKeepAliveTime:
            return call.size < 0 ? Action::None : setter();
        case CallKind::purge:
            return Action::PurgeQueue;
        case CallKind::close:
        case CallKind::destroy:
            return Action::CloseCheckTerminated;
        case CallKind::interrupt:
            return Action::InterruptClose;
    }
    return Action::None;
}

}  // namespace

Action firstOfSetter(const Call& call, const Model& model) {
    switch (call.kind) {
        case CallKind::setCorePoolSize:
            return Action::SetCoreLoadMax;
        case CallKind::setMaximumPoolSize:
            return Action::SetMaxLoadCore;
        case CallKind::setKeepAliveTime:
            return call.size == 0 ? Action::SetKeepAliveLoadCoreTimeOut : Action::SetKeepAliveLoad;
        default:
            return call.allow && model.setsKeepAlive() ? Action::SetCoreTimeOutLoadKeepAlive
                                                       : Action::SetCoreTimeOutLoad;
    }
}

bool beginCall(Thread& thread, const Call& call, const Model& model) {
    const Action first = firstAction(call, model);
    if (first == Action::None) {
        return false;
    }
    thread.pc = first;
    if (first == Action::ExecuteLoadCtl) {
        thread.task = call.task;
    }
    return true;
}

}  // namespace tpe::model::detail
