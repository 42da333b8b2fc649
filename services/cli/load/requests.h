/* A job of requests or plans. Each request is due at a time that the rate alone decides, and its
 * latency counts from then, however long it waited for a connection. */
#pragma once

#include "trial.h"

extern const JobDriver requests_driver;
