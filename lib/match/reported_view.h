/* The frames of a reported match: its scoreboard, its markers and its news, with no arena. */
#pragma once

#include "match/hosted.h"
#include "match/reported.h"

/* PHASE_LOBBY, PHASE_PLAY, PHASE_INTERMISSION or PHASE_FINISHED. */
Phase reported_phase(const Reported *reported);

void reported_show_news(Snapshot *frame, const Consequences *consequences);

/* The rest of a frame. The phase is the caller's, who may know of an abort. */
void reported_show(Snapshot *frame, const Reported *reported, Phase phase);
