---------------------------- MODULE PoolResizing ----------------------------
(* The setters and prestartCoreThread. When Repaired, a setter checks and  *)
(* writes under mainLock (R3).                                             *)
EXTENDS PoolState

SizeOf(t) == CallOf(thread[t]).size

ApplyToWorkers(l) ==
    Go(l, CASE CallOf(l).kind = "setCorePoolSize"    -> "SetCoreLoadCtl"
            [] CallOf(l).kind = "setMaximumPoolSize" -> "SetMaxLoadCtl"
            [] OTHER                                 -> "InterruptIdleLock")

AfterStore(l)       == IF Repaired THEN Go(l, "SetterUnlock") ELSE ApplyToWorkers(l)
ReturnFromSetter(l) == IF Repaired THEN Go(l, "SetterUnlockToReturn") ELSE Finish(l)

SetterLock(t) == At(t, "SetterLock") /\ LockMain(Go(thread[t], FirstOfSetter(CallOf(thread[t]))))

SetterUnlock(t)         == At(t, "SetterUnlock") /\ UnlockMain(ApplyToWorkers(thread[t]))
SetterUnlockToReturn(t) == At(t, "SetterUnlockToReturn") /\ UnlockMain(Finish(thread[t]))

SetCoreLoadMax(t) ==
    /\ At(t, "SetCoreLoadMax")
    /\ Read(IF pool.max < SizeOf(t) THEN ReturnFromSetter(thread[t])
            ELSE Go(thread[t], "SetCoreLoadCore"))

(* Only the sign of `delta` matters, and how it compares with the queue's size. *)
SetCoreLoadCore(t) ==
    /\ At(t, "SetCoreLoadCore")
    /\ LET delta == Smaller(Larger(SizeOf(t) - pool.core, 0), Cardinality(Tasks) + 1)
       IN  Read(Go([thread[t] EXCEPT !.toStart = delta], "SetCoreStore"))

SetCoreStore(t) ==
    At(t, "SetCoreStore") /\ Write([pool EXCEPT !.core = SizeOf(t)], AfterStore(thread[t]))

SetCoreLoadCtl(t) ==
    /\ At(t, "SetCoreLoadCtl")
    /\ Read(IF pool.ctl.count > SizeOf(t)
            THEN Go([thread[t] EXCEPT !.toStart = 0], "InterruptIdleLock")
            ELSE IF thread[t].toStart > 0 THEN Go(thread[t], "SetCoreSizeQueue")
            ELSE Finish(thread[t]))

StartCoreWorkers(l, count) ==
    IF count = 0 THEN Finish(l) ELSE AddWorker([l EXCEPT !.toStart = count - 1], "core", "setCore")

SetCoreSizeQueue(t) ==
    /\ At(t, "SetCoreSizeQueue")
    /\ Read(StartCoreWorkers(thread[t], Smaller(thread[t].toStart, Len(pool.queue))))

SetCoreCheckQueue(t) ==
    /\ At(t, "SetCoreCheckQueue")
    /\ Read(StartCoreWorkers(thread[t], IF QueueIsEmpty THEN 0 ELSE thread[t].toStart))

SetMaxLoadCore(t) ==
    /\ At(t, "SetMaxLoadCore")
    /\ Read(IF SizeOf(t) < pool.core THEN ReturnFromSetter(thread[t])
            ELSE Go(thread[t], "SetMaxStore"))

SetMaxStore(t) ==
    /\ At(t, "SetMaxStore")
    /\ Write([pool EXCEPT !.max = SizeOf(t), !.largestMax = Larger(@, SizeOf(t))],
             AfterStore(thread[t]))

SetMaxLoadCtl(t) ==
    /\ At(t, "SetMaxLoadCtl")
    /\ Read(IF pool.ctl.count > SizeOf(t) THEN Go(thread[t], "InterruptIdleLock")
            ELSE Finish(thread[t]))

SetKeepAliveLoadCoreTimeOut(t) ==
    /\ At(t, "SetKeepAliveLoadCoreTimeOut")
    /\ Read(IF pool.coreTimeOut THEN ReturnFromSetter(thread[t])
            ELSE Go(thread[t], "SetKeepAliveLoad"))

SetKeepAliveLoad(t) ==
    /\ At(t, "SetKeepAliveLoad")
    /\ Read(Go(thread[t], IF SizeOf(t) < pool.keepAlive THEN "SetKeepAliveStoreShorter"
                          ELSE "SetKeepAliveStore"))

SetKeepAliveStore(t) ==
    /\ At(t, "SetKeepAliveStore")
    /\ Write([pool EXCEPT !.keepAlive = SizeOf(t)], ReturnFromSetter(thread[t]))

SetKeepAliveStoreShorter(t) ==
    /\ At(t, "SetKeepAliveStoreShorter")
    /\ Write([pool EXCEPT !.keepAlive = SizeOf(t)], AfterStore(thread[t]))

SetCoreTimeOutLoadKeepAlive(t) ==
    /\ At(t, "SetCoreTimeOutLoadKeepAlive")
    /\ Read(IF pool.keepAlive = 0 THEN ReturnFromSetter(thread[t])
            ELSE Go(thread[t], "SetCoreTimeOutLoad"))

SetCoreTimeOutLoad(t) ==
    /\ At(t, "SetCoreTimeOutLoad")
    /\ Read(IF pool.coreTimeOut = CallOf(thread[t]).allow THEN ReturnFromSetter(thread[t])
            ELSE Go(thread[t], "SetCoreTimeOutStore"))

SetCoreTimeOutStore(t) ==
    /\ At(t, "SetCoreTimeOutStore")
    /\ LET allow == CallOf(thread[t]).allow
       IN  Write([pool EXCEPT !.coreTimeOut = allow],
                 IF allow THEN AfterStore(thread[t]) ELSE ReturnFromSetter(thread[t]))

PrestartLoadCtl(t) ==
    At(t, "PrestartLoadCtl") /\ Read(GoWith(thread[t], "PrestartLoadCore", pool.ctl))

PrestartLoadCore(t) ==
    /\ At(t, "PrestartLoadCore")
    /\ Read(IF thread[t].seen.count < pool.core THEN AddWorker(thread[t], "core", "finish")
            ELSE Finish(thread[t]))

ResizingStep(t) ==
    \/ SetterLock(t) \/ SetterUnlock(t) \/ SetterUnlockToReturn(t)
    \/ SetCoreLoadMax(t) \/ SetCoreLoadCore(t) \/ SetCoreStore(t) \/ SetCoreLoadCtl(t)
    \/ SetCoreSizeQueue(t) \/ SetCoreCheckQueue(t)
    \/ SetMaxLoadCore(t) \/ SetMaxStore(t) \/ SetMaxLoadCtl(t)
    \/ SetKeepAliveLoadCoreTimeOut(t) \/ SetKeepAliveLoad(t) \/ SetKeepAliveStore(t)
    \/ SetKeepAliveStoreShorter(t) \/ SetCoreTimeOutLoadKeepAlive(t)
    \/ SetCoreTimeOutLoad(t) \/ SetCoreTimeOutStore(t) \/ PrestartLoadCtl(t) \/ PrestartLoadCore(t)
=============================================================================
