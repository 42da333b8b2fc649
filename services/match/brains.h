/* Fetches the brains that a match names from the AI service, which stores them as domains. */
#pragma once

#include "stored_content.h"

/* Fills in each brain that is wanted. It blocks, so call it on a worker. False when the AI
 * service cannot be had. */
bool brains_fetch(const Server *server, StoredContent *stored, Region *region, Fault *fault);
