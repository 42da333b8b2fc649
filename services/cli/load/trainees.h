/* A trainee is a guest who plays one trainer session after another, over its stream. Its latency
 * is the time from a batch of input to its `ack`, for which the next batch does not wait. */
#pragma once

#include "members.h"

extern const MemberKind trainee_kind;
