/* Verifies a replay file from its bytes alone: reads its setup, and runs the match again. */
#pragma once

#include "match/replay.h"

typedef struct {
    uint64_t recorded_hash;
    Verdict verdict;
} Verification;

/* False when the file cannot be run at all. The fault's detail then says it all. */
bool verify_replay_file(Bytes file, Verification *verification, Fault *fault);
