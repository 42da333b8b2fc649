#include "content/verify.h"

#include "content/setup.h"

bool verify_replay_file(Bytes file, Verification *verification, Fault *fault)
{
    Replay replay;
    if (!replay_read(file, &replay, fault) || !replay_check_rules(&replay, fault)) {
        return false;
    }
    Region region = {0};
    MatchSetup setup;
    Fault cause;
    bool is_read = setup_read(replay.setup, &region, &setup, &cause);
    if (is_read) {
        *verification = (Verification){replay.hash, replay_verify(&replay, &setup.config)};
    } else {
        fault_set(fault, "", "The setup in this replay is wrong at \"%s\": %s", cause.pointer,
                  cause.detail);
    }
    region_free(&region);
    return is_read;
}
