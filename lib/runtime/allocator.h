/* How a service wants malloc to behave. A game that links the library keeps its own settings. */
#pragma once

/* Has large blocks grow by remapping. Call it before any thread starts. */
void allocator_configure(void);
