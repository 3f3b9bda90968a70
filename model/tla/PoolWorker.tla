----------------------------- MODULE PoolWorker -----------------------------
(* A worker's life: runWorker, getTask and processWorkerExit. *)
EXTENDS PoolState

Stopping == pool.ctl.runState >= STOP
Branch(w, condition, ifTrue, ifFalse) == Go(thread[w], IF condition THEN ifTrue ELSE ifFalse)

(* A hook is an action only in a scenario in which it may throw. *)
BeforeTask == IF BeforeExecuteFaults > 0 THEN "RunWorkerBeforeExecute" ELSE "RunWorkerBeginTask"
AfterTask  == IF AfterExecuteFaults > 0 THEN "RunWorkerAfterExecute" ELSE "RunWorkerUnlock"

RunWorkerAllowInterrupts(w) ==
    /\ At(w, "RunWorkerAllowInterrupts")
    /\ Write([pool EXCEPT !.workerLock[w] = 0],
             Branch(w, thread[w].task = NoTask, "GetTaskLoadCtl", "RunWorkerLock"))

RunWorkerLock(w) ==
    /\ At(w, "RunWorkerLock")
    /\ pool.workerLock[w] = 0
    /\ Write([pool EXCEPT !.workerLock[w] = 1], Go(thread[w], "RunWorkerCheckStop"))

RunWorkerCheckStop(w) ==
    /\ At(w, "RunWorkerCheckStop")
    /\ Read(Branch(w, Stopping, "RunWorkerCheckFlag", "RunWorkerClearFlag"))

RunWorkerClearFlag(w) ==
    /\ At(w, "RunWorkerClearFlag")
    /\ Write(ClearInterrupt(pool, w),
             Branch(w, w \in pool.interrupted, "RunWorkerRecheckStop", BeforeTask))

RunWorkerRecheckStop(w) ==
    /\ At(w, "RunWorkerRecheckStop")
    /\ Read(Branch(w, Stopping, "RunWorkerCheckFlag", BeforeTask))

RunWorkerCheckFlag(w) ==
    /\ At(w, "RunWorkerCheckFlag")
    /\ Read(Branch(w, w \in pool.interrupted, BeforeTask, "RunWorkerInterruptSelf"))

RunWorkerInterruptSelf(w) ==
    /\ At(w, "RunWorkerInterruptSelf")
    /\ Write(Interrupt(pool, w), Go(thread[w], BeforeTask))

RunWorkerBeforeExecute(w) ==
    /\ At(w, "RunWorkerBeforeExecute")
    /\ \/ Read(Go(thread[w], "RunWorkerBeginTask"))
       \/ /\ pool.beforeExecuteFaults > 0
          /\ Write(Settle([pool EXCEPT !.beforeExecuteFaults = @ - 1], thread[w].task, "skipped"),
                   Go([thread[w] EXCEPT !.task = NoTask, !.abrupt = TRUE], "RunWorkerUnlock"))

RunWorkerBeginTask(w) == At(w, "RunWorkerBeginTask") /\ BeginTask(thread[w], "RunWorkerEndTask")

RunWorkerEndTask(w) ==
    /\ At(w, "RunWorkerEndTask") /\ ~IsCalling(thread[w].task)
    /\ LET task == thread[w].task
           l == Go([thread[w] EXCEPT !.task = NoTask, !.abrupt = (task \in Throwing)], AfterTask)
       IN  IF task \in Blocking THEN w \in pool.interrupted /\ Write(ClearInterrupt(pool, w), l)
           ELSE Read(l)

RunWorkerAfterExecute(w) ==
    /\ At(w, "RunWorkerAfterExecute")
    /\ \/ Read(Go(thread[w], "RunWorkerUnlock"))
       \/ /\ pool.afterExecuteFaults > 0
          /\ Write([pool EXCEPT !.afterExecuteFaults = @ - 1],
                   Go([thread[w] EXCEPT !.abrupt = TRUE], "RunWorkerUnlock"))

RunWorkerUnlock(w) ==
    /\ At(w, "RunWorkerUnlock")
    /\ Write([pool EXCEPT !.workerLock[w] = 0],
             Branch(w, thread[w].abrupt, "WorkerExitDecrement", "GetTaskLoadCtl"))

-----------------------------------------------------------------------------
AskQueue == IF QueueKind = "handoff" THEN "GetTaskAwaitHandoff" ELSE "GetTaskTake"

WaitForTask(l) ==
    Go([l EXCEPT !.timedOut = FALSE],
       IF l.timed /\ SetsKeepAlive THEN "GetTaskLoadKeepAlive" ELSE AskQueue)

Retire(l) == Keep([l EXCEPT !.timed = FALSE], "GetTaskRetire")
Leave(l)  == Go([l EXCEPT !.timedOut = FALSE], "WorkerExitLock")

GetTaskLoadCtl(w) ==
    /\ At(w, "GetTaskLoadCtl")
    /\ Read(IF Stopping THEN Go(thread[w], "GetTaskDecrement")
            ELSE GoWith(thread[w], IF pool.ctl.runState = SHUTDOWN THEN "GetTaskCheckQueue"
                                   ELSE "GetTaskLoadCoreTimeOut", pool.ctl))

GetTaskCheckQueue(w) ==
    /\ At(w, "GetTaskCheckQueue")
    /\ Read(IF QueueIsEmpty THEN Go(thread[w], "GetTaskDecrement")
            ELSE Keep(thread[w], "GetTaskLoadCoreTimeOut"))

GetTaskDecrement(w) == At(w, "GetTaskDecrement") /\ Write(Decremented, Leave(thread[w]))

GetTaskLoadCoreTimeOut(w) ==
    /\ At(w, "GetTaskLoadCoreTimeOut")
    /\ Read(Keep([thread[w] EXCEPT !.timed = pool.coreTimeOut],
                 IF pool.coreTimeOut THEN "GetTaskLoadMax" ELSE "GetTaskLoadCore"))

GetTaskLoadCore(w) ==
    /\ At(w, "GetTaskLoadCore")
    /\ Read(Keep([thread[w] EXCEPT !.timed = (thread[w].seen.count > pool.core)], "GetTaskLoadMax"))

GetTaskLoadMax(w) ==
    /\ At(w, "GetTaskLoadMax")
    /\ LET l       == thread[w]
           surplus == l.seen.count > pool.max \/ (l.timed /\ l.timedOut)
       IN  Read(IF ~surplus THEN WaitForTask(l)
                ELSE IF l.seen.count > 1 THEN Retire(l) ELSE Keep(l, "GetTaskCheckLastWorker"))

GetTaskCheckLastWorker(w) ==
    /\ At(w, "GetTaskCheckLastWorker")
    /\ Read(IF QueueIsEmpty THEN Retire(thread[w]) ELSE WaitForTask(thread[w]))

GetTaskRetire(w) ==
    /\ At(w, "GetTaskRetire")
    /\ CasCtl(thread[w].seen, Plus(thread[w].seen, -1),
              Leave(thread[w]), Go(thread[w], "GetTaskLoadCtl"))

GetTaskLoadKeepAlive(w) ==
    /\ At(w, "GetTaskLoadKeepAlive")
    /\ Read(Go([thread[w] EXCEPT !.expiresAtOnce = (pool.keepAlive = 0)], AskQueue))

(* The three ways in which a wait ends. *)
Woken(w) == [thread[w] EXCEPT !.timed = FALSE, !.expiresAtOnce = FALSE]

Gets(w, p, task) == Write(p, Go([Woken(w) EXCEPT !.task = task], "RunWorkerLock"))

IsInterrupted(w, p) ==
    /\ w \in pool.interrupted
    /\ Write(ClearInterrupt(p, w), Go(Woken(w), "GetTaskLoadCtl"))

TimesOut(w, p) ==
    /\ thread[w].timed /\ IF Timeouts THEN TRUE ELSE thread[w].expiresAtOnce
    /\ Write(p, Go([Woken(w) EXCEPT !.timedOut = TRUE], "GetTaskLoadCtl"))

(* With both a task and an interrupt at hand, a queue may answer with either. *)
GetTaskTake(w) ==
    /\ At(w, "GetTaskTake")
    /\ \/ ~QueueIsEmpty /\ Gets(w, Popped, Head(pool.queue))
       \/ IsInterrupted(w, pool)
       \/ QueueIsEmpty /\ TimesOut(w, pool)

GetTaskAwaitHandoff(w) ==
    /\ At(w, "GetTaskAwaitHandoff")
    /\ Write([pool EXCEPT !.waiting = @ \cup {w}], Go(thread[w], "GetTaskReceive"))

(* A task that has been handed over cannot be refused. *)
GetTaskReceive(w) ==
    /\ At(w, "GetTaskReceive")
    /\ LET p == [pool EXCEPT !.waiting = @ \ {w}, !.handed[w] = NoTask]
       IN  IF pool.handed[w] # NoTask THEN Gets(w, p, pool.handed[w])
           ELSE IsInterrupted(w, p) \/ TimesOut(w, p)

-----------------------------------------------------------------------------
ReplaceIfBelow(l, least) ==
    IF l.seen.count >= least THEN Finish(l) ELSE AddWorker(l, "max", "finish")

WorkerExitDecrement(w) == At(w, "WorkerExitDecrement") /\ Write(Decremented, Leave(thread[w]))

WorkerExitLock(w) ==
    /\ At(w, "WorkerExitLock")
    /\ LockMainAnd([pool EXCEPT !.workers = @ \ {w}], Go(thread[w], "WorkerExitUnlock"))

WorkerExitUnlock(w) ==
    At(w, "WorkerExitUnlock") /\ UnlockMain(TryTerminate(thread[w], "workerExit"))

WorkerExitLoadCtl(w) ==
    /\ At(w, "WorkerExitLoadCtl")
    /\ Read(IF Stopping THEN Finish(thread[w])
            ELSE IF thread[w].abrupt
            THEN AddWorker([thread[w] EXCEPT !.abrupt = FALSE], "max", "finish")
            ELSE GoWith(thread[w], "WorkerExitLoadCoreTimeOut", pool.ctl))

WorkerExitLoadCoreTimeOut(w) ==
    /\ At(w, "WorkerExitLoadCoreTimeOut")
    /\ Read(Keep(thread[w], IF pool.coreTimeOut THEN "WorkerExitCheckQueue"
                            ELSE "WorkerExitLoadCore"))

WorkerExitLoadCore(w) ==
    /\ At(w, "WorkerExitLoadCore")
    /\ Read(IF pool.core = 0 THEN Keep(thread[w], "WorkerExitCheckQueue")
            ELSE ReplaceIfBelow(thread[w], pool.core))

WorkerExitCheckQueue(w) ==
    /\ At(w, "WorkerExitCheckQueue")
    /\ Read(ReplaceIfBelow(thread[w], IF QueueIsEmpty THEN 0 ELSE 1))

WorkerStep(w) ==
    \/ RunWorkerAllowInterrupts(w) \/ RunWorkerLock(w) \/ RunWorkerCheckStop(w)
    \/ RunWorkerClearFlag(w) \/ RunWorkerRecheckStop(w) \/ RunWorkerCheckFlag(w)
    \/ RunWorkerInterruptSelf(w) \/ RunWorkerBeginTask(w) \/ RunWorkerEndTask(w)
    \/ RunWorkerBeforeExecute(w) \/ RunWorkerAfterExecute(w) \/ RunWorkerUnlock(w)
    \/ GetTaskLoadCtl(w) \/ GetTaskCheckQueue(w) \/ GetTaskDecrement(w)
    \/ GetTaskLoadCoreTimeOut(w) \/ GetTaskLoadCore(w) \/ GetTaskLoadMax(w)
    \/ GetTaskCheckLastWorker(w) \/ GetTaskRetire(w) \/ GetTaskLoadKeepAlive(w)
    \/ GetTaskTake(w) \/ GetTaskAwaitHandoff(w) \/ GetTaskReceive(w)
    \/ WorkerExitDecrement(w) \/ WorkerExitLock(w) \/ WorkerExitUnlock(w) \/ WorkerExitLoadCtl(w)
    \/ WorkerExitLoadCoreTimeOut(w) \/ WorkerExitLoadCore(w) \/ WorkerExitCheckQueue(w)
=============================================================================
