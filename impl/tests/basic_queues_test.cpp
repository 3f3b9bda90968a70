#include "queue_contract/contract.hpp"
#include "tpe/array_blocking_queue.hpp"
#include "tpe/linked_blocking_queue.hpp"
#include "tpe/synchronous_queue.hpp"

namespace tpe::testing {

QUEUE_CONTRACT(LinkedQueue, unbounded, LinkedBlockingQueue<T>());
QUEUE_CONTRACT(BoundedLinkedQueue, bounded, LinkedBlockingQueue<T>(capacity));
QUEUE_CONTRACT(ArrayQueue, bounded, ArrayBlockingQueue<T>(capacity));
QUEUE_CONTRACT(SynchronousQueue, handoff, SynchronousQueue<T>());
QUEUE_CONTRACT(FairSynchronousQueue, handoff, SynchronousQueue<T>(true));

}  // namespace tpe::testing
