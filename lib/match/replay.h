/* The replay file; docs/replays.md gives its layout. It holds a match twice: as frames, which any
 * later version can show, and as a journal, which the same rules can run again. */
#pragma once

#include "match/hosted.h"
#include "wire/reel.h"

enum {
    REPLAY_VERSION = 1
};

typedef struct {
    uint32_t arena;
    uint32_t objectives;
    uint32_t view; /* What frames show; see match/view.h. */
} RulesVersions;

extern const RulesVersions current_rules;

/* The versions that decide how a match goes, as "arena 1, objectives 1". */
typedef struct {
    char text[48];
} RulesName;

RulesName rules_name(void);

/* The parts of a file, as views into it. */
typedef struct {
    RulesVersions rules;
    Tick ticks;
    uint64_t hash;
    Bytes setup; /* JSON, from which the caller reads the MatchConfig. */
    Bytes past;  /* Empty unless the match went on from earlier rounds; see match/past.h. */
    Bytes journal;
    Bytes frames;
} Replay;

/* Appends the replay of a match that is over. */
void replay_write(const Hosted *hosted, Bytes setup, Buffer *file);

/* Refuses what is not a replay, or is cut short, damaged or of a later format. */
bool replay_read(Bytes file, Replay *replay, Fault *fault);

/* Refuses a replay that was recorded under other rules or a later view, and so can be watched but
 * not verified. */
bool replay_check_rules(const Replay *replay, Fault *fault);

typedef struct {
    uint64_t hash;       /* What running it again gave. */
    const char *problem; /* How that differs from the file; NULL when it does not. */
} Verdict;

/* Runs the journal again under the configuration that the replay's setup gave. */
Verdict replay_verify(const Replay *replay, const MatchConfig *config);
