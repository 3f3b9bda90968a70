--------------------------- MODULE PoolSubmission ---------------------------
(* execute, remove, purge, the policies, addWorker and addWorkerFailed.    *)
EXTENDS PoolState

OfferOrGrow(l, c) ==
    IF c.runState = RUNNING THEN Go(l, "ExecuteOffer") ELSE AddWorker(l, "max", "reject")

ExecuteLoadCtl(t) == At(t, "ExecuteLoadCtl") /\ Read(GoWith(thread[t], "ExecuteLoadCore", pool.ctl))

ExecuteLoadCore(t) ==
    /\ At(t, "ExecuteLoadCore")
    /\ Read(IF thread[t].seen.count < pool.core THEN AddWorker(thread[t], "core", "offer")
            ELSE OfferOrGrow(thread[t], thread[t].seen))

ExecuteReloadCtl(t) == At(t, "ExecuteReloadCtl") /\ Read(OfferOrGrow(thread[t], pool.ctl))

ExecuteOffer(t) ==
    /\ At(t, "ExecuteOffer")
    /\ LET l         == thread[t]
           receivers == {w \in pool.waiting : pool.handed[w] = NoTask}
       IN  IF receivers # {}
           THEN \E w \in receivers :
                    Write([pool EXCEPT !.handed[w] = l.task], Go(l, "ExecuteRecheck"))
           ELSE IF QueueKind = "unbounded" \/ Len(pool.queue) < Capacity
           THEN Write([pool EXCEPT !.queue = Append(@, l.task)], Go(l, "ExecuteRecheck"))
           ELSE Read(AddWorker(l, "max", "reject"))

EmptyHanded(l) == [l EXCEPT !.task = NoTask]

ExecuteRecheck(t) ==
    /\ At(t, "ExecuteRecheck")
    /\ Read(IF pool.ctl.runState # RUNNING THEN GoWith(thread[t], "ExecuteTakeBack", pool.ctl)
            ELSE IF pool.ctl.count = 0 THEN AddWorker(EmptyHanded(thread[t]), "max", "finish")
            ELSE Finish(thread[t]))

ExecuteTakeBack(t) ==
    /\ At(t, "ExecuteTakeBack")
    /\ LET l == thread[t]
       IN  IF IsQueued(l.task) THEN Write(Unqueued(l.task), TryTerminate(l, "reject"))
           ELSE Read(TryTerminate(EmptyHanded(l),
                                  IF l.seen.count = 0 THEN "addWorker" ELSE "finish"))

RemoveTask(t) ==
    /\ At(t, "RemoveTask")
    /\ LET task == CallOf(thread[t]).task
       IN  Write(IF IsQueued(task) THEN Settle(Unqueued(task), task, "removed") ELSE pool,
                 TryTerminate(thread[t], "finish"))

PurgeQueue(t) ==
    /\ At(t, "PurgeQueue")
    /\ Write(SettleAll(pool, Elements(pool.queue) \cap Cancelled, "removed"),
             TryTerminate(thread[t], "finish"))

-----------------------------------------------------------------------------
(* The exception's message holds toString(), which takes mainLock. *)
AbortLock(t)   == At(t, "AbortLock") /\ LockMain(Go(thread[t], "AbortUnlock"))
AbortUnlock(t) == At(t, "AbortUnlock") /\ UnlockMain(Go(thread[t], "RejectTask"))

PolicyActs(l, fate) == Write(Settle(pool, l.task, fate), Finish(l))
RejectTask(t)  == At(t, "RejectTask") /\ PolicyActs(thread[t], "rejected")
DiscardTask(t) == At(t, "DiscardTask") /\ PolicyActs(thread[t], "discarded")

CallerRunsLoadCtl(t) ==
    /\ At(t, "CallerRunsLoadCtl")
    /\ Read(Go(thread[t],
               IF pool.ctl.runState = RUNNING THEN "CallerRunsBeginTask" ELSE "DiscardTask"))

CallerRunsBeginTask(t) ==
    At(t, "CallerRunsBeginTask") /\ BeginTask(thread[t], "CallerRunsEndTask")

CallerRunsEndTask(t) ==
    /\ At(t, "CallerRunsEndTask")
    /\ thread[t].task \notin Blocking /\ ~IsCalling(thread[t].task)
    /\ Read(Finish(thread[t]))

(* The head of the policy's loop. A retry that fails comes back here. *)
DiscardOldestLoadCtl(t) ==
    /\ At(t, "DiscardOldestLoadCtl")
    /\ Read(Go([thread[t] EXCEPT !.nothingDiscarded = FALSE],
               IF pool.ctl.runState # RUNNING THEN "DiscardTask"
               ELSE IF thread[t].nothingDiscarded THEN "RejectTask" ELSE "DiscardOldestPoll"))

(* A queue that can hold a task has room now. A hand-off may never have any. *)
DiscardOldestPoll(t) ==
    /\ At(t, "DiscardOldestPoll")
    /\ LET l == [thread[t] EXCEPT !.nothingDiscarded = QueueIsEmpty /\ QueueKind = "handoff"]
       IN  Write(IF QueueIsEmpty THEN pool ELSE Settle(Popped, Head(pool.queue), "discarded"),
                 IF Repaired THEN TryTerminate(l, "execute") ELSE Go(l, "ExecuteLoadCtl"))  \* R2

-----------------------------------------------------------------------------
ReturnFromAddWorker(from, started) ==
    LET after == from.afterAddWorker
        l == [from EXCEPT !.coreBound = FALSE, !.worker = Nobody, !.afterAddWorker = "finish"]
    IN  CASE after = "finish"  -> Finish(l)
          [] after = "offer"   -> IF started THEN Finish(l) ELSE Go(l, "ExecuteReloadCtl")
          [] after = "reject"  -> IF started THEN Finish(l) ELSE Reject(l)
          [] after = "setCore" -> IF started THEN Go(l, "SetCoreCheckQueue") ELSE Finish(l)
          [] after = "close"   -> Go(l, IF started THEN "CloseLock" ELSE "RescueLock")

LoadBound(l, c) == GoWith(l, IF l.coreBound THEN "AddWorkerLoadCore" ELSE "AddWorkerLoadMax", c)

ReserveIfBelow(l, bound) ==
    IF l.seen.count >= (IF Repaired THEN bound ELSE bound % (2 ^ 29))  \* R6
    THEN ReturnFromAddWorker(l, FALSE) ELSE Keep(l, "AddWorkerReserveSlot")

(* Also the re-read after a failed CAS, from which Java goes on in the same way. *)
AddWorkerLoadCtl(t) ==
    /\ At(t, "AddWorkerLoadCtl")
    /\ Read(IF pool.ctl.runState = RUNNING THEN LoadBound(thread[t], pool.ctl)
            ELSE IF pool.ctl.runState >= STOP \/ thread[t].task # NoTask
            THEN ReturnFromAddWorker(thread[t], FALSE)
            ELSE GoWith(thread[t], "AddWorkerCheckQueue", pool.ctl))

AddWorkerCheckQueue(t) ==
    /\ At(t, "AddWorkerCheckQueue")
    /\ Read(IF QueueIsEmpty THEN ReturnFromAddWorker(thread[t], FALSE)
            ELSE LoadBound(thread[t], thread[t].seen))

AddWorkerLoadCore(t) == At(t, "AddWorkerLoadCore") /\ Read(ReserveIfBelow(thread[t], pool.core))
AddWorkerLoadMax(t)  == At(t, "AddWorkerLoadMax") /\ Read(ReserveIfBelow(thread[t], pool.max))

AddWorkerReserveSlot(t) ==
    /\ At(t, "AddWorkerReserveSlot")
    /\ CasCtl(thread[t].seen, Plus(thread[t].seen, 1),
              Go([thread[t] EXCEPT !.coreBound = FALSE], "AddWorkerNewThread"),
              Go(thread[t], "AddWorkerLoadCtl"))

AddWorkerNewThread(t) ==
    /\ At(t, "AddWorkerNewThread")
    /\ \/ LET w == LowestFreeSlot
          IN  Write(WithWorker(w), Go([thread[t] EXCEPT !.worker = w], "AddWorkerLock"))
       \/ /\ pool.factoryFaults > 0
          /\ Write([pool EXCEPT !.factoryFaults = @ - 1], Go(thread[t], "AddWorkerFailedLock"))

AddWorkerLock(t) == At(t, "AddWorkerLock") /\ LockMain(Go(thread[t], "AddWorkerRecheck"))

AddWorkerRecheck(t) ==
    /\ At(t, "AddWorkerRecheck")
    /\ LET admits == \/ pool.ctl.runState = RUNNING
                     \/ pool.ctl.runState < STOP /\ (Repaired \/ thread[t].task = NoTask)  \* R1
       IN  Write(IF admits THEN [pool EXCEPT !.workers = @ \cup {thread[t].worker}] ELSE pool,
                 Go(thread[t], "AddWorkerUnlock"))

AddWorkerUnlock(t) ==
    /\ At(t, "AddWorkerUnlock")
    /\ UnlockMain(Go(thread[t], IF thread[t].worker \in pool.workers THEN "AddWorkerStartThread"
                                ELSE "AddWorkerFailedLock"))

(* A failed start throws. *)
AddWorkerStartThread(t) ==
    /\ At(t, "AddWorkerStartThread")
    /\ LET l == thread[t]
       IN  \/ WriteAll(pool, Started(l.worker, l.task), ReturnFromAddWorker(l, TRUE))
           \/ /\ pool.startFaults > 0
              /\ Write(Refused([pool EXCEPT !.startFaults = @ - 1], l),
                       Go(ThrowToCaller(l), "AddWorkerFailedLock"))

AddWorkerFailedLock(t) ==
    /\ At(t, "AddWorkerFailedLock")
    /\ LET w == thread[t].worker
       IN  LockMainAnd(IF w = Nobody THEN pool ELSE [FreeSlot(pool, w) EXCEPT !.workers = @ \ {w}],
                       Go([thread[t] EXCEPT !.worker = Nobody], "AddWorkerFailedDecrement"))

(* R5: close may be waiting for this worker. The signal wakes all who wait for termination. *)
Signalled(p) ==
    IF Repaired /\ \E t \in Clients : At(t, "CloseWake")
    THEN [p EXCEPT !.signalled = {t \in Clients : At(t, "CloseWake") \/ At(t, "AwaitWake")}] ELSE p

AddWorkerFailedDecrement(t) ==
    /\ At(t, "AddWorkerFailedDecrement")
    /\ Write(Signalled(Decremented), TryTerminate(thread[t], "addWorkerFailed"))

AddWorkerFailedUnlock(t) ==
    At(t, "AddWorkerFailedUnlock") /\ UnlockMain(ReturnFromAddWorker(thread[t], FALSE))

SubmissionStep(t) ==
    \/ ExecuteLoadCtl(t) \/ ExecuteLoadCore(t) \/ ExecuteReloadCtl(t) \/ ExecuteOffer(t)
    \/ ExecuteRecheck(t) \/ ExecuteTakeBack(t) \/ RemoveTask(t) \/ PurgeQueue(t)
    \/ AbortLock(t) \/ AbortUnlock(t) \/ RejectTask(t) \/ DiscardTask(t)
    \/ CallerRunsLoadCtl(t) \/ CallerRunsBeginTask(t) \/ CallerRunsEndTask(t)
    \/ DiscardOldestLoadCtl(t) \/ DiscardOldestPoll(t)

AddWorkerStep(t) ==
    \/ AddWorkerLoadCtl(t) \/ AddWorkerCheckQueue(t) \/ AddWorkerLoadCore(t) \/ AddWorkerLoadMax(t)
    \/ AddWorkerReserveSlot(t) \/ AddWorkerNewThread(t) \/ AddWorkerLock(t) \/ AddWorkerRecheck(t)
    \/ AddWorkerUnlock(t) \/ AddWorkerStartThread(t)
    \/ AddWorkerFailedLock(t) \/ AddWorkerFailedDecrement(t) \/ AddWorkerFailedUnlock(t)
=============================================================================
