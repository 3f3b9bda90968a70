------------------------------ MODULE Executor ------------------------------
(* What an executor does, with no word of threads, locks or counters.      *)
(* Each task moves forward through a few places, and so does the executor. *)
(* ThreadPool refines this module.                                         *)
EXTENDS Naturals, Sequences, FiniteSets

CONSTANTS Tasks,
          Endless,      \* The tasks that may never end by themselves.
          Cancelled,
          MostAtOnce,   \* The largest max that is ever set.
          QueueBound    \* 0 for a hand-off queue.

VARIABLES phase, queue, place
vars == <<phase, queue, place>>

Held == {task \in Tasks : place[task] \in {"assigned", "running"}}
Open == phase \in {"RUNNING", "SHUTDOWN", "STOP"}

Move(task, from, to) == place[task] = from /\ place' = [place EXCEPT ![task] = to]
Without(task) == SelectSeq(queue, LAMBDA other : other # task)

Init == phase = "RUNNING" /\ queue = <<>> /\ place = [task \in Tasks |-> "outside"]

(* What becomes of a task that its submitter holds. A submitter who saw    *)
(* RUNNING may queue its task in any later phase, and then takes it back.  *)
Enqueue(task) ==
    /\ Len(queue) < QueueBound
    /\ Move(task, "outside", "queued") /\ queue' = Append(queue, task)

TakeBack(task) ==
    /\ phase # "RUNNING"
    /\ Move(task, "queued", "outside") /\ queue' = Without(task)

HandOver(task) ==
    /\ Open /\ Cardinality(Held) < MostAtOnce
    /\ Move(task, "outside", "assigned") /\ UNCHANGED queue

Refuse(task) ==
    /\ \E to \in {"rejected", "discarded", "onCaller"} : Move(task, "outside", to)
    /\ UNCHANGED queue

(* What becomes of a queued task. *)
Dequeue(task) ==
    /\ Open /\ Cardinality(Held) < MostAtOnce
    /\ Move(task, "queued", "assigned") /\ task = Head(queue) /\ queue' = Tail(queue)

DiscardOldest(task) ==
    Move(task, "queued", "discarded") /\ task = Head(queue) /\ queue' = Tail(queue)

Remove(task) == Move(task, "queued", "removed") /\ queue' = Without(task)

TakeOut(tasks, to) ==
    /\ queue' = SelectSeq(queue, LAMBDA task : task \notin tasks)
    /\ place' = [task \in Tasks |->
                    IF task \in tasks /\ place[task] = "queued" THEN to ELSE place[task]]

Purge == TakeOut(Cancelled, "removed")

(* An interrupted close discards what it drains. *)
Drain ==
    phase \notin {"RUNNING", "SHUTDOWN"} /\ \E to \in {"returned", "discarded"} : TakeOut(Tasks, to)

(* An assigned task runs, unless beforeExecute throws. *)
Begin(task) == UNCHANGED queue /\ \E to \in {"running", "skipped"} : Move(task, "assigned", to)

End(task) ==
    /\ \E from \in {"running", "onCaller"} : Move(task, from, "finished")
    /\ UNCHANGED queue

Shutdown  == phase = "RUNNING" /\ phase' = "SHUTDOWN"
Stop      == phase \in {"RUNNING", "SHUTDOWN"} /\ phase' = "STOP"
Tidy      == phase \in {"SHUTDOWN", "STOP"} /\ Held = {} /\ phase' = "TIDYING"
Terminate == phase = "TIDYING" /\ phase' = "TERMINATED"

Next ==
    \/ /\ UNCHANGED phase
       /\ \/ Drain \/ Purge
          \/ \E task \in Tasks :
                \/ Enqueue(task) \/ TakeBack(task) \/ HandOver(task) \/ Refuse(task)
                \/ Dequeue(task) \/ DiscardOldest(task) \/ Remove(task)
                \/ Begin(task) \/ End(task)
    \/ /\ UNCHANGED <<queue, place>>
       /\ Shutdown \/ Stop \/ Tidy \/ Terminate

(* The executor works off what it has accepted and completes a shutdown,   *)
(* unless an endless task stands in its way.                               *)
AtRest  == queue = <<>> /\ Held = {} /\ phase \in {"RUNNING", "TERMINATED"}
Blocked == \E task \in Endless : place[task] \in {"running", "onCaller"}

Spec == Init /\ [][Next]_vars /\ []<>(AtRest \/ Blocked)
=============================================================================
