#pragma once

// The library lives in an inline namespace named for its platform, so that code compiled for one
// platform fails to link against the other. Linking tpe::sim defines TPE_SIMULATED.
#ifdef TPE_SIMULATED
#define TPE_PLATFORM on_sim
#elif defined(TPE_INSTRUMENTED)
// tpe::race defines this, and brings a copy of the library that is compiled with its hooks.
#define TPE_PLATFORM on_race
#elif defined(TPE_PORTABLE)
// tpe::tpe defines this where it is built on the standard library alone.
#define TPE_PLATFORM on_portable
#else
#define TPE_PLATFORM on_native
#endif
