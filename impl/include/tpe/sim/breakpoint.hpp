#pragma once

namespace tpe::sim {

// Does nothing. A thread calls it as it fails a run, so a debugger can stop there with its stack.
void breakpoint();

}  // namespace tpe::sim
