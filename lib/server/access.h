/* What a route can ask of access control, beyond its row in the table. */
#pragma once

#include "server/request.h"

/* Counts the request against its address, which may make `*per_hour` of them at once, and as many
 * in each hour. A player's token makes no difference, and those who have no request rate are not
 * counted. `what` is a plural, such as "new guests". Only a step on the loop may call this.
 * False after replying. */
bool access_check_hourly(Request *request, const int *per_hour, const char *what);
