/* What --retention-days deletes: matches that are over. Ratings and their history stay. */
#pragma once

#include "server/retention.h"

extern const RetentionRule match_expiry;
