/* A run's definition as JSON, exactly, as a session's replay holds it. */
#pragma once

#include "base/region.h"
#include "trainer/run.h"

/* The definition must have a table and a duration. */
void run_setup_write(const RunDefinition *definition, Buffer *out);

/* What the definition points at goes in the region. */
bool run_setup_read(Bytes text, Region *region, RunDefinition *definition, Fault *fault);
