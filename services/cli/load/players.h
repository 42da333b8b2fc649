/* A player is a guest who takes a seat, or queues for one, and then plays through lib/client. Its
 * latency is the time from an input to the first frame that says it was applied. */
#pragma once

#include "members.h"

extern const MemberKind player_kind;
