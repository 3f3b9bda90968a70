-------------------------- MODULE PoolTermination ---------------------------
(* The interrupt helpers, tryTerminate, shutdown, shutdownNow and          *)
(* awaitTermination. `workers` is a hash set, so any order is possible.    *)
EXTENDS PoolState

(* addWorkerFailed calls tryTerminate with mainLock held, and re-entering it is no action. *)
HoldsMainLockAlready(l) == l.afterTryTerminate = "addWorkerFailed"
IsOnlyOne(l)            == l.afterTryTerminate # "notCalled"

IsOrderlyShutdown(l) == CallOf(l).kind = "shutdown" \/ (Closes(CallOf(l)) /\ ~l.wasInterrupted)

Visiting(l, w) == [l EXCEPT !.worker = w, !.unvisited = IF IsOnlyOne(l) THEN {} ELSE @ \ {w}]

NextIdleWorker(from) ==
    LET l == [from EXCEPT !.worker = Nobody]
    IN  IF l.unvisited # {} THEN Go(l, "InterruptIdleCheckFlag")
        ELSE IF HoldsMainLockAlready(l) THEN ReturnFromTryTerminate(l)
        ELSE IF ~IsOnlyOne(l) /\ IsOrderlyShutdown(l) THEN Go(l, "ShutdownUnlock")
        ELSE Go(l, "InterruptIdleUnlock")

VisitIdleWorkers(l) == NextIdleWorker([l EXCEPT !.unvisited = pool.workers])

InterruptIdleLock(t) == At(t, "InterruptIdleLock") /\ LockMain(VisitIdleWorkers(thread[t]))

InterruptIdleCheckFlag(t) ==
    /\ At(t, "InterruptIdleCheckFlag")
    /\ \E w \in thread[t].unvisited :
          Read(IF w \in pool.interrupted THEN NextIdleWorker(Visiting(thread[t], w))
               ELSE Go(Visiting(thread[t], w), "InterruptIdleTryLock"))

InterruptIdleTryLock(t) ==
    /\ At(t, "InterruptIdleTryLock")
    /\ LET w == thread[t].worker
       IN  IF pool.workerLock[w] = 0
           THEN Write([pool EXCEPT !.workerLock[w] = 1], Go(thread[t], "InterruptIdleSetFlag"))
           ELSE Read(NextIdleWorker(thread[t]))

InterruptIdleSetFlag(t) ==
    /\ At(t, "InterruptIdleSetFlag")
    /\ Write(Interrupt(pool, thread[t].worker), Go(thread[t], "InterruptIdleUnlockWorker"))

InterruptIdleUnlockWorker(t) ==
    /\ At(t, "InterruptIdleUnlockWorker")
    /\ Write([pool EXCEPT !.workerLock[thread[t].worker] = 0], NextIdleWorker(thread[t]))

InterruptIdleUnlock(t) ==
    At(t, "InterruptIdleUnlock") /\ UnlockMain(ReturnFromTryTerminate(thread[t]))

NextWorker(l) ==
    Go([l EXCEPT !.worker = Nobody],
       IF l.unvisited = {} THEN "DrainQueue" ELSE "InterruptAllCheckStarted")

InterruptAllCheckStarted(t) ==
    /\ At(t, "InterruptAllCheckStarted")
    /\ \E w \in thread[t].unvisited :
          Read(IF pool.workerLock[w] = -1 THEN NextWorker(Visiting(thread[t], w))
               ELSE Go(Visiting(thread[t], w), "InterruptAllCheckFlag"))

InterruptAllCheckFlag(t) ==
    /\ At(t, "InterruptAllCheckFlag")
    /\ Read(IF thread[t].worker \in pool.interrupted THEN NextWorker(thread[t])
            ELSE Go(thread[t], "InterruptAllSetFlag"))

InterruptAllSetFlag(t) ==
    /\ At(t, "InterruptAllSetFlag")
    /\ Write(Interrupt(pool, thread[t].worker), NextWorker(thread[t]))

-----------------------------------------------------------------------------
TerminateOrWakeOne(l, c) ==
    IF c.count = 0
    THEN GoWith(l, IF HoldsMainLockAlready(l) THEN "TryTerminateTidy" ELSE "TryTerminateLock", c)
    ELSE IF HoldsMainLockAlready(l) THEN VisitIdleWorkers(l) ELSE Go(l, "InterruptIdleLock")

TryTerminateLoadCtl(t) ==
    /\ At(t, "TryTerminateLoadCtl")
    /\ Read(CASE pool.ctl.runState = SHUTDOWN ->
                    GoWith(thread[t], "TryTerminateCheckQueue", pool.ctl)
              [] pool.ctl.runState = STOP -> TerminateOrWakeOne(thread[t], pool.ctl)
              [] OTHER -> ReturnFromTryTerminate(thread[t]))

TryTerminateCheckQueue(t) ==
    /\ At(t, "TryTerminateCheckQueue")
    /\ Read(IF QueueIsEmpty THEN TerminateOrWakeOne(thread[t], thread[t].seen)
            ELSE ReturnFromTryTerminate(thread[t]))

TryTerminateLock(t) == At(t, "TryTerminateLock") /\ LockMain(Keep(thread[t], "TryTerminateTidy"))

TryTerminateTidy(t) ==
    /\ At(t, "TryTerminateTidy")
    /\ CasCtl(thread[t].seen, Ctl(TIDYING, 0), Go(thread[t], "TryTerminateRunHook"),
              Go(thread[t], IF HoldsMainLockAlready(thread[t]) THEN "TryTerminateLoadCtl"
                            ELSE "TryTerminateUnlockToRetry"))

(* What terminated() throws ends the call. The shutdown in close has a      *)
(* finally block, and the shutdownNow has none.                             *)
AfterThrowingHook(l) ==
    CASE l.afterTryTerminate = "close" -> IF l.wasInterrupted THEN "leaveClose" ELSE "close"
      [] HoldsMainLockAlready(l)       -> "addWorkerFailed"
      [] OTHER                         -> "finish"

ThrowFromHook(p, l) ==
    LET holds == l.self \in p.holdingDrained
        loses == holds /\ CallOf(l).kind = "shutdownNow"
    IN  IF holds /\ Repaired THEN Write(p, l)  \* R12
        ELSE Write([Refused(p, l) EXCEPT !.hasLostDrained = @ \/ loses],
                   [ThrowToCaller(l) EXCEPT !.afterTryTerminate = AfterThrowingHook(l)])

TryTerminateRunHook(t) ==
    /\ At(t, "TryTerminateRunHook")
    /\ LET p == [pool EXCEPT !.terminatedRuns = @ + 1]
           l == Go(thread[t], "TryTerminateSetTerminated")
       IN  \/ Write(p, l)
           \/ p.terminatedFaults > 0 /\ ThrowFromHook([p EXCEPT !.terminatedFaults = @ - 1], l)

TryTerminateSetTerminated(t) ==
    /\ At(t, "TryTerminateSetTerminated")
    /\ Write([pool EXCEPT !.ctl = Ctl(TERMINATED, 0)],
             IF HoldsMainLockAlready(thread[t]) THEN ReturnFromTryTerminate(thread[t])
             ELSE Go(thread[t], "TryTerminateUnlock"))

TryTerminateUnlock(t) ==
    At(t, "TryTerminateUnlock") /\ UnlockMain(ReturnFromTryTerminate(thread[t]))

TryTerminateUnlockToRetry(t) ==
    At(t, "TryTerminateUnlockToRetry") /\ UnlockMain(Go(thread[t], "TryTerminateLoadCtl"))

-----------------------------------------------------------------------------
Target(l) == IF IsOrderlyShutdown(l) THEN SHUTDOWN ELSE STOP

AfterAdvance(l) ==
    IF Target(l) = SHUTDOWN THEN VisitIdleWorkers(l)
    ELSE NextWorker([l EXCEPT !.unvisited = pool.workers])

ShutdownLock(t) == At(t, "ShutdownLock") /\ LockMain(Go(thread[t], "ShutdownLoadCtl"))

ShutdownLoadCtl(t) ==
    /\ At(t, "ShutdownLoadCtl")
    /\ Read(IF pool.ctl.runState >= Target(thread[t]) THEN AfterAdvance(thread[t])
            ELSE GoWith(thread[t], "ShutdownAdvanceRunState", pool.ctl))

ShutdownAdvanceRunState(t) ==
    /\ At(t, "ShutdownAdvanceRunState")
    /\ CasCtl(thread[t].seen, Ctl(Target(thread[t]), thread[t].seen.count),
              AfterAdvance(thread[t]), Go(thread[t], "ShutdownLoadCtl"))

(* close drops the tasks. Nobody has asked a destructor for that (R11). *)
Drained(t) ==
    LET kind == CallOf(thread[t]).kind
        p == SettleAll(pool, Elements(pool.queue), IF kind = "close" THEN "discarded" ELSE "returned")
    IN  IF QueueIsEmpty THEN p
        ELSE IF kind = "destroy" THEN [p EXCEPT !.hasLostDrained = TRUE]
        ELSE IF TerminatedFaults > 0 THEN [p EXCEPT !.holdingDrained = @ \cup {t}] ELSE p

DrainQueue(t) == At(t, "DrainQueue") /\ Write(Drained(t), Go(thread[t], "DrainCheckQueue"))

DrainCheckQueue(t) ==
    /\ At(t, "DrainCheckQueue")
    /\ Read(Go(thread[t], IF QueueIsEmpty THEN "ShutdownUnlock" ELSE "DrainRest"))

DrainRest(t) == At(t, "DrainRest") /\ Write(Drained(t), Go(thread[t], "ShutdownUnlock"))

ShutdownUnlock(t) ==
    /\ At(t, "ShutdownUnlock")
    /\ UnlockMain(TryTerminate(thread[t], IF Closes(CallOf(thread[t])) THEN "close" ELSE "finish"))

-----------------------------------------------------------------------------
MayWake == (Timeouts \/ pool.ctl.runState = TERMINATED) = TRUE  \* One step, even if both hold.

AwaitLock(t) == At(t, "AwaitLock") /\ LockMain(Go(thread[t], "AwaitLoadCtl"))

AwaitLoadCtl(t) ==
    /\ At(t, "AwaitLoadCtl")
    /\ Read(Go(thread[t], IF pool.ctl.runState = TERMINATED THEN "AwaitUnlock" ELSE "AwaitWait"))

AwaitWait(t) == At(t, "AwaitWait") /\ UnlockMain(Go(thread[t], "AwaitWake"))

AwaitWake(t) ==
    /\ At(t, "AwaitWake") /\ IF MayWake THEN TRUE ELSE t \in pool.signalled
    /\ LockMain(Go(thread[t], "AwaitReloadCtl"))

AwaitReloadCtl(t) ==
    /\ At(t, "AwaitReloadCtl")
    /\ Write([pool EXCEPT !.signalled = @ \ {t}],
             Go(thread[t], IF t \in pool.signalled /\ pool.ctl.runState # TERMINATED
                           THEN "AwaitWait" ELSE "AwaitUnlock"))

AwaitUnlock(t) == At(t, "AwaitUnlock") /\ UnlockMain(Finish(thread[t]))

TryTerminateStep(t) ==
    \/ TryTerminateLoadCtl(t) \/ TryTerminateCheckQueue(t) \/ TryTerminateLock(t)
    \/ TryTerminateTidy(t) \/ TryTerminateRunHook(t) \/ TryTerminateSetTerminated(t)
    \/ TryTerminateUnlock(t) \/ TryTerminateUnlockToRetry(t)
    \/ InterruptIdleLock(t) \/ InterruptIdleCheckFlag(t) \/ InterruptIdleTryLock(t)
    \/ InterruptIdleSetFlag(t) \/ InterruptIdleUnlockWorker(t) \/ InterruptIdleUnlock(t)

ShutdownStep(t) ==
    \/ ShutdownLock(t) \/ ShutdownLoadCtl(t) \/ ShutdownAdvanceRunState(t) \/ ShutdownUnlock(t)
    \/ InterruptAllCheckStarted(t) \/ InterruptAllCheckFlag(t) \/ InterruptAllSetFlag(t)
    \/ DrainQueue(t) \/ DrainCheckQueue(t) \/ DrainRest(t)
    \/ AwaitLock(t) \/ AwaitLoadCtl(t) \/ AwaitWait(t) \/ AwaitWake(t) \/ AwaitReloadCtl(t)
    \/ AwaitUnlock(t)
=============================================================================
