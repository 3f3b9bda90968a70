----------------------------- MODULE PoolClosing ----------------------------
(* close and the destructor. When Repaired, they see to it that the queue  *)
(* is worked off (R5).                                                     *)
EXTENDS PoolState

HasTerminated    == pool.ctl.runState = TERMINATED
LacksWorkers     == pool.ctl.runState < STOP /\ pool.ctl.count = 0
IsInClose(t)     == thread[t].pc # "None" /\ Closes(CallOf(thread[t]))
HasInterrupt(t)  == t \in pool.interruptedClosers
InterruptTaken(t) == [pool EXCEPT !.interruptedClosers = @ \ {t}]
OwnThreads       == pool.slotsInUse \ {thread[t].worker : t \in {c \in Clients : IsLent(thread[c])}}

StopsOnInterrupt(t) == CallOf(thread[t]).kind = "close" \/ ~Repaired  \* R11

AwaitSignal(t) ==
    Write(InterruptTaken(t),
          Go(thread[t], IF HasInterrupt(t) THEN "CloseUnlockInterrupted" ELSE "CloseWait"))

CloseCheckTerminated(t) ==
    /\ At(t, "CloseCheckTerminated")
    /\ Read(IF HasTerminated THEN AwaitClosed(thread[t]) ELSE Go(thread[t], "ShutdownLock"))

(* The head of close's loop. *)
CloseLock(t) == At(t, "CloseLock") /\ ~IsLent(thread[t]) /\ LockMain(Go(thread[t], "CloseLoadCtl"))

CloseLoadCtl(t) ==
    /\ At(t, "CloseLoadCtl")
    /\ IF HasTerminated THEN Read(Go(thread[t], "CloseUnlock"))
       ELSE IF Repaired /\ LacksWorkers THEN Read(Go(thread[t], "CloseCheckQueue"))  \* R5
       ELSE AwaitSignal(t)

CloseCheckQueue(t) ==
    /\ At(t, "CloseCheckQueue")
    /\ IF QueueIsEmpty THEN AwaitSignal(t) ELSE Read(Go(thread[t], "CloseUnlockToRescue"))

CloseWait(t) == At(t, "CloseWait") /\ UnlockMain(Go(thread[t], "CloseWake"))

(* A signal wins over an interrupt, whose flag then stays set. *)
CloseWake(t) ==
    /\ At(t, "CloseWake")
    /\ IF t \in pool.signalled \/ HasTerminated
       THEN LockMainAnd([pool EXCEPT !.signalled = @ \ {t}],
                        Go(thread[t], IF Repaired THEN "CloseUnlockToRetry" ELSE "CloseLoadCtl"))
       ELSE /\ HasInterrupt(t)
            /\ LockMainAnd(InterruptTaken(t), Go(thread[t], "CloseUnlockInterrupted"))

CloseUnlockToRetry(t) == At(t, "CloseUnlockToRetry") /\ UnlockMain(Go(thread[t], "CloseLock"))

CloseUnlockInterrupted(t) ==
    /\ At(t, "CloseUnlockInterrupted")
    /\ UnlockMain(Go([thread[t] EXCEPT !.wasInterrupted = TRUE],
                     IF ~thread[t].wasInterrupted /\ StopsOnInterrupt(t) THEN "ShutdownLock"
                     ELSE "CloseLock"))

CloseUnlockToRescue(t) ==
    At(t, "CloseUnlockToRescue") /\ UnlockMain(AddWorker(thread[t], "max", "close"))

CloseUnlock(t) == At(t, "CloseUnlock") /\ UnlockMain(Go(thread[t], "CloseJoin"))

(* All of joinThreads, which only reads under mainLock. *)
CloseJoin(t) ==
    At(t, "CloseJoin") /\ OwnThreads = {} /\ pool.mainLock = Nobody /\ Read(Finish(thread[t]))

CloseReturn(t) == At(t, "CloseReturn") /\ Read(Finish(thread[t]))

InterruptClose(t) ==
    /\ At(t, "InterruptClose")
    /\ LET target == CallOf(thread[t]).target
       IN  Write(IF IsInClose(target) /\ ~IsLent(thread[target])
                 THEN [pool EXCEPT !.interruptedClosers = @ \cup {target}] ELSE pool,
                 Finish(thread[t]))

-----------------------------------------------------------------------------
(* workOnThisThread, when no other thread could be started. *)

RescueLock(t) ==
    /\ At(t, "RescueLock")
    /\ LockMainAnd(InterruptTaken(t),
                   Go(thread[t], IF HasInterrupt(t) THEN "CloseUnlockInterrupted"
                                 ELSE "RescueLoadCtl"))

RescueLoadCtl(t) ==
    /\ At(t, "RescueLoadCtl")
    /\ Read(IF LacksWorkers THEN GoWith(thread[t], "RescueCheckQueue", pool.ctl)
            ELSE Go(thread[t], "CloseUnlockToRetry"))

RescueCheckQueue(t) ==
    /\ At(t, "RescueCheckQueue")
    /\ Read(IF QueueIsEmpty THEN Go(thread[t], "CloseUnlockToRetry")
            ELSE Keep(thread[t], "RescueReserveSlot"))

RescueReserveSlot(t) ==
    /\ At(t, "RescueReserveSlot")
    /\ IF pool.ctl # thread[t].seen THEN Read(Go(thread[t], "CloseUnlockToRetry"))
       ELSE LET w == LowestFreeSlot
            IN  Write([WithWorker(w) EXCEPT !.ctl = Plus(@, 1), !.workers = @ \cup {w}],
                      Go([thread[t] EXCEPT !.worker = w], "RescueUnlock"))

(* The worker's actions are its slot's. The client goes on when they are over. *)
RescueUnlock(t) ==
    /\ At(t, "RescueUnlock")
    /\ WriteAll([pool EXCEPT !.mainLock = Nobody], Started(thread[t].worker, NoTask),
                Go(thread[t], "CloseLock"))

ClosingStep(t) ==
    \/ CloseCheckTerminated(t) \/ CloseLock(t) \/ CloseLoadCtl(t) \/ CloseCheckQueue(t)
    \/ CloseWait(t) \/ CloseWake(t) \/ CloseUnlockToRetry(t) \/ CloseUnlockInterrupted(t)
    \/ CloseUnlockToRescue(t) \/ CloseUnlock(t) \/ CloseJoin(t) \/ CloseReturn(t)
    \/ InterruptClose(t)
    \/ RescueLock(t) \/ RescueLoadCtl(t) \/ RescueCheckQueue(t) \/ RescueReserveSlot(t)
    \/ RescueUnlock(t)
=============================================================================
