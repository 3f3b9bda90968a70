----------------------------- MODULE ThreadPool -----------------------------
(* Java's ThreadPoolExecutor, with one action for each access to shared    *)
(* memory. The C++ model in ../pool has the same actions and the same      *)
(* graph of states.                                                        *)
EXTENDS PoolSubmission, PoolWorker, PoolTermination, PoolResizing, PoolClosing

ClientStep(t) ==
    \/ SubmissionStep(t) \/ AddWorkerStep(t) \/ TryTerminateStep(t)
    \/ ShutdownStep(t) \/ ResizingStep(t) \/ ClosingStep(t)
SlotStep(w) == WorkerStep(w) \/ AddWorkerStep(w) \/ TryTerminateStep(w)

Next == (\E t \in Clients : ClientStep(t)) \/ (\E w \in Slots : SlotStep(w))

(* Every step implies Exists. Saying it first spares TLC most of its work on fairness. *)
Exists(t) == thread[t].pc # "None"

Spec == /\ Init /\ [][Next]_vars
        /\ \A t \in Clients : WF_vars(Exists(t) /\ ClientStep(t))
        /\ \A w \in Slots : WF_vars(Exists(w) /\ SlotStep(w))

-----------------------------------------------------------------------------
(* The terms in which the properties are stated. *)

ThreadsAt(pcs) == {t \in Threads : thread[t].pc \in pcs}

Reserved ==
    {t \in ThreadsAt({"AddWorkerNewThread", "AddWorkerLock", "AddWorkerRecheck", "AddWorkerUnlock",
                      "AddWorkerFailedLock", "AddWorkerFailedDecrement"}) :
        thread[t].worker \notin pool.workers}
Leaving == ThreadsAt({"WorkerExitLock"})

(* Workers that run a task, or have made their last check before it. *)
Busy == ThreadsAt({"RunWorkerBeforeExecute", "RunWorkerBeginTask", "RunWorkerEndTask"})

Returned == UNION {Elements(SubSeq(Calls[t], 1, thread[t].call - 1)) : t \in Clients}

SubmissionOf ==
    [task \in Tasks |->
        CHOOSE at \in UNION {[client : {t}, call : DOMAIN Calls[t]] : t \in Clients} :
            LET call == Calls[at.client][at.call] IN call.kind = "execute" /\ call.task = task]
IsSubmitted(task) ==
    LET l == thread[SubmissionOf[task].client]
    IN  l.call + (IF l.pc = "None" THEN 0 ELSE 1) > SubmissionOf[task].call

(* While a `blocks` task waits for its interrupt, the pool owes nothing. *)
BlocksAt(pcs)  == \E t \in ThreadsAt(pcs) : thread[t].task \in Blocking /\ t \notin pool.interrupted
SomeTaskBlocks == BlocksAt({"CallerRunsEndTask", "RunWorkerEndTask"})

-----------------------------------------------------------------------------
(* What the pool promises. []<>~(owed) says that it never owes for ever.    *)
(* TLC 1.7.4 cannot check that formula behind an operator with a parameter. *)

WorkerCountMatches ==
    /\ pool.ctl.count = Cardinality(pool.workers) + Cardinality(Reserved) - Cardinality(Leaving)
    /\ pool.ctl.count <= pool.largestMax

RunStateMonotone == [][pool'.ctl.runState >= pool.ctl.runState]_vars

TerminalState ==
    /\ pool.ctl.runState >= TIDYING => pool.ctl.count = 0 /\ Busy = {}
    /\ pool.terminatedRuns \in CASE pool.ctl.runState = TIDYING    -> {0, 1}
                                 [] pool.ctl.runState = TERMINATED -> {1}
                                 [] OTHER                          -> {0}

TaskAtMostOnce == \A task \in Tasks : pool.fate[task] # "twice"

NoLostTask ==
    []<>~(/\ \/ \E task \in Tasks : IsSubmitted(task) /\ pool.fate[task] = "pending"
             \/ pool.hasLostDrained
          /\ ~SomeTaskBlocks)

ShutdownTerminates ==
    []<>~(pool.ctl.runState \notin {RUNNING, TERMINATED} /\ ~SomeTaskBlocks)

CoreAtMostMax == pool.core <= pool.max

InterruptsOnlyIdle == pool.ctl.runState < STOP => Busy \cap pool.interrupted = {}

StopInterruptsAll ==
    (\E call \in Returned : call.kind = "shutdownNow") => Busy \subseteq pool.interrupted

IdleWorkersRetire ==
    []<>~(/\ (Timeouts \/ pool.keepAlive = 0) /\ QueueIsEmpty /\ Busy = {}
          /\ pool.ctl.count > IF pool.coreTimeOut THEN 0 ELSE pool.core)

NoDeadlock ==
    []<>~(
        \/ ThreadsAt({"AbortLock", "AddWorkerLock", "AddWorkerFailedLock", "RunWorkerLock",
                      "WorkerExitLock", "TryTerminateLock", "InterruptIdleLock", "ShutdownLock",
                      "AwaitLock", "SetterLock", "RescueLock"}) # {}
        \/ \E t \in ThreadsAt({"CloseLock"}) : ~IsLent(thread[t])
        \/ ThreadsAt({"AwaitWake"}) # {} /\ MayWake)

MustStopTasks(t) ==
    (thread[t].wasInterrupted \/ HasInterrupt(t)) /\ ~IsLent(thread[t]) /\ StopsOnInterrupt(t)

CloseReturns ==
    []<>~(\E t \in Clients : IsInClose(t) /\ (MustStopTasks(t) \/ ~BlocksAt({"RunWorkerEndTask"})))

(* A task that its submitter still holds has not been accepted. *)
NothingIsLeft ==
    /\ HasTerminated /\ Busy = {} /\ OwnThreads = {}
    /\ \A task \in Tasks :
          IsSubmitted(task) /\ pool.fate[task] = "pending" => \E t \in Clients : thread[t].task = task

CloseLeavesNothing ==
    [][(\E t \in ThreadsAt({"CloseJoin"}) : thread'[t] # thread[t]) => NothingIsLeft]_vars

-----------------------------------------------------------------------------
(* What people assume. Each is false of some scenario. *)

IsOvertaken(task) ==
    \E other \in Tasks : /\ pool.fate[other] = "run"
                         /\ SubmissionOf[other].client = SubmissionOf[task].client
                         /\ SubmissionOf[other].call > SubmissionOf[task].call

StartsInOrder ==
    [][\A w \in ThreadsAt({"RunWorkerBeginTask"}) :
          thread'[w] # thread[w] /\ pool.largestMax = 1 => ~IsOvertaken(thread[w].task)]_vars

UnboundedStaysAtCore ==
    QueueKind = "unbounded" /\ Core > 0 /\ (\A call \in AllCalls : call.kind # "setCorePoolSize")
        => Cardinality(pool.workers \ Leaving) <= Core

NoWaitBelowCore ==
    []<>~(/\ pool.ctl.runState = RUNNING /\ ~QueueIsEmpty
          /\ pool.ctl.count < pool.core /\ Busy = pool.workers)

LoweredMaxBinds ==
    [][(\E call \in Returned : call.kind = "setMaximumPoolSize" /\ call.size = pool.max)
          => Cardinality(pool'.workers) <= Larger(Cardinality(pool.workers), pool.max)]_vars

LargestAtMostMax == Cardinality(pool.workers) <= pool.largestMax

TerminatedQueueEmpty == pool.ctl.runState = TERMINATED => QueueIsEmpty

SurplusWorkerRetires ==
    []<>~(/\ Timeouts /\ pool.ctl.count > pool.core
          /\ ThreadsAt({"GetTaskTake", "GetTaskReceive"}) # {})

(* Judged at the step in which execute's last addWorker gives up. *)
GivesUp(t) ==
    /\ thread[t].afterAddWorker = "reject" /\ thread'[t].afterAddWorker # "reject"
    /\ ~At(t, "AddWorkerStartThread")

RejectsOnlyWhenSaturated ==
    [][(\E t \in Clients : GivesUp(t)) /\ pool.ctl.runState = RUNNING
          => Len(pool.queue) >= Capacity /\ Cardinality(Busy) >= pool.max]_vars

-----------------------------------------------------------------------------
(* The pool as an Executor. *)

IsHeldAt(task, pc) == \E t \in ThreadsAt({pc}) : thread[t].task = task

PlaceOf(task) ==
    CASE pool.fate[task] = "pending" ->
            IF IsQueued(task) THEN "queued"
            ELSE IF \E w \in Slots : task \in {thread[w].task, pool.handed[w]} THEN "assigned"
            ELSE "outside"
      [] pool.fate[task] = "run" ->
            IF IsHeldAt(task, "RunWorkerEndTask") THEN "running"
            ELSE IF IsHeldAt(task, "CallerRunsEndTask") THEN "onCaller" ELSE "finished"
      [] pool.fate[task] = "returned" -> IF pool.hasLostDrained THEN "lost" ELSE "returned"
      [] OTHER -> pool.fate[task]

Maxima == {Max} \cup {call.size : call \in {c \in AllCalls : c.kind = "setMaximumPoolSize"}}

Abstract == INSTANCE Executor WITH
    Endless    <- Blocking,
    MostAtOnce <- CHOOSE most \in Maxima : \A other \in Maxima : other <= most,
    QueueBound <- IF QueueKind = "unbounded" THEN Cardinality(Tasks) ELSE Capacity,
    phase <- <<"RUNNING", "SHUTDOWN", "STOP", "TIDYING", "TERMINATED">>[pool.ctl.runState + 1],
    queue <- pool.queue,
    place <- [task \in Tasks |-> PlaceOf(task)]

RefinesExecutor == Abstract!Spec
=============================================================================
