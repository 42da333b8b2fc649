/* Making a reported match again from its events. Both functions are part of a store job. */
#pragma once

#include "game.h"
#include "store/database.h"

/* NULL with a fault, also when the events no longer lead to what its server was told. */
Game *saved_report_restore(Database *database, const char *id, Fault *fault);

/* Its `silence_seconds`, even if this version cannot read the rest of its request. */
double saved_report_silence(Database *database, const char *id);
