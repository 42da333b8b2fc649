/* What --retention-days deletes: sessions that are over. Totals, learning and high scores stay. */
#pragma once

#include "server/retention.h"

extern const RetentionRule session_expiry;
