/* The match that `fracas up --demo` starts. */
#pragma once

#include "base/fault.h"
#include "base/region.h"

/* Gives the address of its page, or NULL. The key is FRACAS_KEY, or else the first in the file. */
const char *demo_start(const char *service_url, const char *key_file, Region *region, Fault *fault);
