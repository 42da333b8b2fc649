/* The search for loops of triggers that take no time, which is the last stage of kit_compile. */
#pragma once

#include "gameplay/kit.h"

/* Points at the mention that closes the loop, and lists the way round. */
bool kit_refuse_loops(const Kit *kit, Fault *fault);
