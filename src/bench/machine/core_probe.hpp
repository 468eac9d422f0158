#pragma once

namespace penta {

/// The seconds that a fixed loop takes on the calling thread's core, some tens of microseconds. It
/// fills the core's integer units, so it takes up to twice as long while the other hardware thread
/// is at work. In a virtual machine that may be another tenant's, which no counter shows. A lower
/// clock lengthens it too. Sweeps of different releases compare it, so the loop must not change.
double time_core_probe();

}  // namespace penta
