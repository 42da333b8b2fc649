/* A spectator holds a stream open, and times its frames without decoding them. */
#pragma once

#include "members.h"

extern const MemberKind spectator_kind;
