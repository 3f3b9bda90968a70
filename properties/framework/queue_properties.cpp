// Each queue is linearizable and loses no wake-up. This is what lets the model of the pool treat a
// call of its queue as one step.

#include "properties/framework/queue_run.hpp"
#include "testing/test_case.hpp"
#include "tpe/tpe.hpp"

namespace tpe::framework {
namespace {

using Order = PlainQueue::Order;

struct Subject {
    const char* name;
    std::unique_ptr<BlockingQueue<Item>> (*make)(int capacity);
    // A capacity of 1 stands for the one that the program picks.
    PlainQueue plain;
    std::vector<Action> ownActions = {};
};

template <class Queue, bool... fair>
std::unique_ptr<BlockingQueue<Item>> withCapacity(int capacity) {
    return std::make_unique<Queue>(capacity, fair...);
}

template <class Queue, bool... fair>
std::unique_ptr<BlockingQueue<Item>> withoutCapacity(int /*capacity*/) {
    return std::make_unique<Queue>(fair...);
}

const std::vector<Subject> subjects{
    {"LinkedQueue", withCapacity<LinkedBlockingQueue<Item>>, {.capacity = 1}},
    {"ArrayQueue", withCapacity<ArrayBlockingQueue<Item>>, {.capacity = 1}},
    {"FairArrayQueue", withCapacity<ArrayBlockingQueue<Item>, true>, {.capacity = 1, .fair = true}},
    {"SynchronousQueue", withoutCapacity<SynchronousQueue<Item>>, {.capacity = 0}},
    {"FairSynchronousQueue",
     withoutCapacity<SynchronousQueue<Item>, true>,
     {.capacity = 0, .fair = true}},
    {"PriorityQueue", withoutCapacity<PriorityBlockingQueue<Item>>, {.order = Order::key}},
    {"DelayQueue", withoutCapacity<DelayQueue<Item>>, {.order = Order::dueTime}},
    {"TransferQueue",
     withoutCapacity<LinkedTransferQueue<Item>>,
     {.fair = true},
     {Action::transfer}},
    {"Deque",
     withCapacity<LinkedBlockingDeque<Item>>,
     {.capacity = 1},
     {Action::addFirst, Action::takeLast}},
};

Vocabulary waitsOf(const Subject& subject) {
    Vocabulary vocabulary{
        .settings = {{"capacity less one", 3}, {"initial items", 4}},
        .calls = {queueCall(Action::interrupt)},
        .timeouts = {sim::Timeouts::anyTime, sim::Timeouts::whenIdle, sim::Timeouts::never},
        .programs = 400,
        .schedulesEach = 12};
    std::vector<Action> actions = subject.ownActions;
    actions.insert(actions.end(), {Action::add, Action::take});
    for (const Action action : actions) {
        for (const Patience patience :
             {Patience::none, Patience::timed, Patience::endless, Patience::endless}) {
            vocabulary.calls.push_back(queueCall(action, patience));
        }
    }
    return vocabulary;
}

Vocabulary allCallsOf(const Subject& subject) {
    Vocabulary vocabulary = waitsOf(subject);
    for (const Action action :
         {Action::peek, Action::size, Action::isEmpty, Action::removeKey, Action::removeAllOfKey}) {
        vocabulary.calls.push_back(queueCall(action));
    }
    // As in Java, draining a hand-off is one poll() after another, and no single step.
    if (subject.plain.capacity > 0) {
        vocabulary.calls.push_back(queueCall(Action::drain));
    }
    return vocabulary;
}

void check(const Subject& subject, const Vocabulary& vocabulary) {
    forAllPrograms(vocabulary, [&](const Program& program) {
        const int capacity = program.settings[0] + 1;
        PlainQueue plain = subject.plain;
        if (plain.capacity == 1) {
            plain.capacity = static_cast<std::size_t>(capacity);
        }
        // Half of the programs start on an empty queue, where consumers have to wait.
        const int initialItems = program.settings[1] < 2 ? 0 : program.settings[1];
        return checkQueue([&] { return subject.make(capacity); }, plain, initialItems, program);
    });
}

[[maybe_unused]] const bool registered = [] {
    for (const Subject& subject : subjects) {
        const std::string suite = subject.name;
        testing::registerCase(suite + ".isLinearizable",
                              [&] { check(subject, allCallsOf(subject)); });
        testing::registerCase(suite + ".losesNoWakeUp", [&] { check(subject, waitsOf(subject)); });
    }
    return true;
}();

}  // namespace
}  // namespace tpe::framework
