/* The key with which a command calls a service. */
#pragma once

#include "base/region.h"

/* FRACAS_KEY, or else the first key of the file, which may be NULL. NULL when there is none. */
const char *operator_key_find(const char *key_file, Region *region);
