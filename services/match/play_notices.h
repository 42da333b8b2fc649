/* The critical messages of a match, as api/streams.json describes them. */
#pragma once

#include "match/hosted.h"
#include "wire/play_host.h"

/* What has been told of the bodies so far. A zeroed one is ready. */
typedef struct {
    Mask living;
    int rounds_opened;
} SpawnWatch;

/* Posts a spawn for each body that has appeared, and withdraws that of each that has gone. */
void play_notice_spawns(PlayHost *host, SpawnWatch *watch, const Hosted *hosted);

void play_notice_presence(PlayHost *host, int seat, bool is_present);
