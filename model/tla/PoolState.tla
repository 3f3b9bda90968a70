----------------------------- MODULE PoolState ------------------------------
(* The scenario, the state, and the calls and returns between Java's       *)
(* methods. It mirrors pool/state.hpp variable for variable.               *)
EXTENDS Integers, Sequences, FiniteSets, TLC

CONSTANTS Repaired,           \* FALSE is the JDK's behaviour.
          Core, Max, CoreTimeOut,
          QueueKind,          \* "unbounded", "handoff" or "bounded".
          Capacity,           \* 0 unless the queue is bounded.
          Policy,             \* "abort", "callerRuns", "discard" or "discardOldest".
          Timeouts,           \* Whether a timed wait may expire.
          FactoryFaults, StartFaults, BeforeExecuteFaults, AfterExecuteFaults, TerminatedFaults,
          Tasks, Throwing, Blocking, Cancelled,
          Calls,              \* For each client, a sequence of records.
          Hosts,              \* For each client, the task whose calls they are, or NoTask.
          SlotCount           \* How many workers can exist at once.

VARIABLES pool,               \* All that the threads share.
          thread              \* Each thread's program counter and locals.
vars == <<pool, thread>>

Clients == 1 .. Len(Calls)
Slots   == Len(Calls) + 1 .. Len(Calls) + SlotCount
Threads == Clients \cup Slots
Nobody  == 0
NoTask  == "-"

RUNNING == 0  SHUTDOWN == 1  STOP == 2  TIDYING == 3  TERMINATED == 4

Ctl(runState, count) == [runState |-> runState, count |-> count]
Plus(c, workers)     == Ctl(c.runState, c.count + workers)
Unseen               == Ctl(RUNNING, 0)

Smaller(a, b) == IF a < b THEN a ELSE b
Larger(a, b)  == IF a > b THEN a ELSE b
Elements(sequence) == {sequence[i] : i \in DOMAIN sequence}

AllCalls      == UNION {Elements(Calls[t]) : t \in Clients}
SetsKeepAlive == \E call \in AllCalls : call.kind = "setKeepAliveTime"
Closes(call)  == call.kind \in {"close", "destroy"}

(* A local that is dead has the value that it has here. *)
Idle(t) ==
    [self |-> t, pc |-> "None", call |-> 0, task |-> NoTask, seen |-> Unseen,
     afterAddWorker |-> "finish", afterTryTerminate |-> "notCalled",
     worker |-> Nobody, unvisited |-> {}, toStart |-> 0, coreBound |-> FALSE,
     timed |-> FALSE, timedOut |-> FALSE, abrupt |-> FALSE, nothingDiscarded |-> FALSE,
     expiresAtOnce |-> FALSE, wasInterrupted |-> FALSE]

FirstOfSetter(call) ==
    CASE call.kind = "setCorePoolSize"    -> "SetCoreLoadMax"
      [] call.kind = "setMaximumPoolSize" -> "SetMaxLoadCore"
      [] call.kind = "setKeepAliveTime"   ->
            IF call.size = 0 THEN "SetKeepAliveLoadCoreTimeOut" ELSE "SetKeepAliveLoad"
      [] OTHER ->
            IF call.allow /\ SetsKeepAlive THEN "SetCoreTimeOutLoadKeepAlive"
            ELSE "SetCoreTimeOutLoad"

(* "None" for a call that throws before it makes any access. *)
FirstAction(call) ==
    LET setter == IF Repaired THEN "SetterLock" ELSE FirstOfSetter(call)  \* R3
    IN  CASE call.kind = "execute"            -> "ExecuteLoadCtl"
          [] call.kind = "remove"             -> "RemoveTask"
          [] call.kind = "shutdown"           -> "ShutdownLock"
          [] call.kind = "shutdownNow"        -> "ShutdownLock"
          [] call.kind = "awaitTermination"   -> "AwaitLock"
          [] call.kind = "prestartCoreThread" -> "PrestartLoadCtl"
          [] call.kind = "purge"              -> "PurgeQueue"
          [] call.kind = "interrupt"          -> "InterruptClose"
          [] Closes(call)                     -> "CloseCheckTerminated"
          [] call.kind = "allowCoreThreadTimeOut" -> setter
          [] call.kind = "setMaximumPoolSize" -> IF call.size <= 0 THEN "None" ELSE setter
          [] call.kind \in {"setCorePoolSize", "setKeepAliveTime"} ->
                IF call.size < 0 THEN "None" ELSE setter

(* ClientAt[t][n] is client t about to take its first action from call n on. *)
ClientAt ==
    [t \in Clients |-> [n \in 1 .. Len(Calls[t]) + 1 |->
        LET acting == {i \in n .. Len(Calls[t]) : FirstAction(Calls[t][i]) # "None"}
            first  == CHOOSE i \in acting : \A j \in acting : i <= j
            call   == Calls[t][first]
        IN  IF acting = {} THEN [Idle(t) EXCEPT !.call = Len(Calls[t]) + 1]
            ELSE [Idle(t) EXCEPT !.call = first, !.pc = FirstAction(call),
                                 !.task = IF call.kind = "execute" THEN call.task ELSE NoTask]]]

Init ==
    /\ pool = [ctl |-> Ctl(RUNNING, 0), mainLock |-> Nobody,
               core |-> Core, max |-> Max, coreTimeOut |-> CoreTimeOut, queue |-> <<>>,
               slotsInUse |-> {}, workers |-> {}, interrupted |-> {}, waiting |-> {},
               handed |-> [w \in Slots |-> NoTask], workerLock |-> [w \in Slots |-> 0],
               largestMax |-> Max, terminatedRuns |-> 0, fate |-> [task \in Tasks |-> "pending"],
               keepAlive |-> 60, interruptedClosers |-> {}, signalled |-> {},
               holdingDrained |-> {}, hasLostDrained |-> FALSE,
               factoryFaults |-> FactoryFaults, startFaults |-> StartFaults,
               beforeExecuteFaults |-> BeforeExecuteFaults,
               afterExecuteFaults |-> AfterExecuteFaults, terminatedFaults |-> TerminatedFaults]
    /\ thread = [t \in Threads |-> IF t \in Slots THEN Idle(t)
                                   ELSE IF Hosts[t] = NoTask THEN ClientAt[t][1]
                                   ELSE [Idle(t) EXCEPT !.call = 1]]

-----------------------------------------------------------------------------
(* A thread stands still while the client of its task makes its calls, and *)
(* so does a client in close while it works in a slot.                     *)

ClientsOf(task) == {t \in Clients : Hosts[t] = task}
IsCalling(task) == \E t \in ClientsOf(task) : thread[t].pc # "None"
IsLent(l)       == l.pc = "CloseLock" /\ l.worker # Nobody

RECURSIVE IsOnAWorker(_)
IsOnAWorker(t) ==
    /\ Hosts[t] # NoTask
    /\ \E runner \in Threads :
          /\ thread[runner].task = Hosts[t]
          /\ \/ thread[runner].pc = "RunWorkerEndTask"
             \/ thread[runner].pc = "CallerRunsEndTask" /\ IsOnAWorker(runner)

-----------------------------------------------------------------------------
(* Changes to the shared state p. *)

Settle(p, task, fate) == [p EXCEPT !.fate[task] = IF @ = "pending" THEN fate ELSE "twice"]
Interrupt(p, w)       == [p EXCEPT !.interrupted = @ \cup {w}]
ClearInterrupt(p, w)  == [p EXCEPT !.interrupted = @ \ {w}]
FreeSlot(p, w) == [ClearInterrupt(p, w) EXCEPT !.slotsInUse = @ \ {w}, !.workerLock[w] = 0]

SettleAll(p, tasks, fate) ==
    [p EXCEPT !.queue = SelectSeq(@, LAMBDA task : task \notin tasks),
              !.fate = [task \in Tasks |->
                           IF task \in tasks THEN Settle(p, task, fate).fate[task] ELSE @[task]]]

(* An exception tells a submitter that the task in its hand was refused. *)
Refused(p, l) == IF l.task = NoTask THEN p ELSE Settle(p, l.task, "rejected")

Decremented   == [pool EXCEPT !.ctl = Plus(@, -1)]
Popped        == [pool EXCEPT !.queue = Tail(@)]
Unqueued(task) == [pool EXCEPT !.queue = SelectSeq(@, LAMBDA other : other # task)]
QueueIsEmpty  == pool.queue = <<>>
IsQueued(task) == task \in Elements(pool.queue)

-----------------------------------------------------------------------------
(* Changes to one thread's locals l. What was read from ctl survives only  *)
(* if it is passed on.                                                     *)

GoWith(l, pc, c) == [l EXCEPT !.pc = pc, !.seen = c]
Go(l, pc)        == GoWith(l, pc, Unseen)
Keep(l, pc)      == GoWith(l, pc, l.seen)
CallOf(l)        == Calls[l.self][l.call]

(* The client's call returns or throws, or the worker's thread ends. *)
Finish(l) == IF l.self \in Clients THEN ClientAt[l.self][l.call + 1] ELSE Idle(l.self)

Reject(l) ==
    Go(l, CASE Policy = "abort"         -> "AbortLock"
            [] Policy = "callerRuns"    -> "CallerRunsLoadCtl"
            [] Policy = "discard"       -> "DiscardTask"
            [] Policy = "discardOldest" -> "DiscardOldestLoadCtl")

(* firstTask is the task in hand. *)
AddWorker(l, bound, after) ==
    Go([l EXCEPT !.coreBound = (bound = "core"), !.afterAddWorker = after], "AddWorkerLoadCtl")

(* An exception leaves addWorker or tryTerminate. Only close catches it. *)
ThrowToCaller(l) ==
    [l EXCEPT !.task = NoTask, !.afterAddWorker = IF @ = "close" THEN @ ELSE "finish"]

(* What close does after its shutdown. A worker would wait for itself. *)
AwaitClosed(l) == Go(l, IF IsOnAWorker(l.self) THEN "CloseReturn" ELSE "CloseLock")

TryTerminate(l, after) == Go([l EXCEPT !.afterTryTerminate = after], "TryTerminateLoadCtl")

ReturnFromTryTerminate(from) ==
    LET after == from.afterTryTerminate
        l     == [from EXCEPT !.afterTryTerminate = "notCalled"]
    IN  CASE after \in {"notCalled", "finish"} -> Finish(l)
          [] after = "reject"          -> Reject(l)
          [] after = "addWorker"       -> AddWorker(l, "max", "finish")
          [] after = "addWorkerFailed" -> Go(l, "AddWorkerFailedUnlock")
          [] after = "workerExit"      -> Go(l, "WorkerExitLoadCtl")
          [] after = "execute"         -> Go(l, "ExecuteLoadCtl")
          [] after = "close"           -> AwaitClosed(l)
          [] after = "leaveClose"      -> Go(l, "CloseReturn")

-----------------------------------------------------------------------------
(* The forms that an action takes. Each gives the new locals l of the      *)
(* thread that acts.                                                       *)

At(t, pc) == thread[t].pc = pc

GivenBack(threads, w) ==
    [t \in Threads |-> IF IsLent(threads[t]) /\ threads[t].worker = w
                       THEN [threads[t] EXCEPT !.worker = Nobody] ELSE threads[t]]

WriteAll(p, threads, l) ==
    LET t    == l.self
        next == [threads EXCEPT ![t] = l]
    IN  IF l.pc = "None" /\ t \in Slots
        THEN thread' = GivenBack(next, t) /\ pool' = FreeSlot(p, t)
        ELSE /\ thread' = next
             /\ pool' = IF l.call = thread[t].call THEN p
                        ELSE [p EXCEPT !.interruptedClosers = @ \ {t}, !.holdingDrained = @ \ {t}]

Write(p, l) == WriteAll(p, thread, l)

Started(w, task) ==
    [thread EXCEPT ![w] = [Idle(w) EXCEPT !.pc = "RunWorkerAllowInterrupts", !.task = task]]

BeginTask(l, pc) ==
    WriteAll(Settle(pool, l.task, "run"),
             [t \in Threads |-> IF t \in ClientsOf(l.task) THEN ClientAt[t][1] ELSE thread[t]],
             Go(l, pc))

Read(l) == Write(pool, l)

LockMainAnd(p, l) == pool.mainLock = Nobody /\ Write([p EXCEPT !.mainLock = l.self], l)
LockMain(l)       == LockMainAnd(pool, l)
UnlockMain(l)     == Write([pool EXCEPT !.mainLock = Nobody], l)

LowestFreeSlot ==
    LET free == Slots \ pool.slotsInUse
    IN  IF free = {} THEN Assert(FALSE, "Nothing can be concluded: raise SlotCount.")
        ELSE CHOOSE w \in free : \A other \in free : w <= other

WithWorker(w) == [pool EXCEPT !.slotsInUse = @ \cup {w}, !.workerLock[w] = -1]

CasCtl(expected, value, ifDone, ifFailed) ==
    IF pool.ctl = expected THEN Write([pool EXCEPT !.ctl = value], ifDone) ELSE Read(ifFailed)
=============================================================================
