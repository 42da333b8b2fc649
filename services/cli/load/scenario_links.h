/* The rules of a scenario that span its parts: what its blanks, jobs and thresholds name. */
#pragma once

#include "scenario.h"

/* Resolves each name, and notes which services are used. */
bool scenario_link(Scenario *scenario, Region *region, Fault *fault);
