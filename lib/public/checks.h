/* lib/public implements the installed headers of lib/include/fracas. The modules behind it trust
 * their callers, so whatever an engine passes is checked here first. */
#pragma once

#include <jansson.h>

#include "base/fault.h"
#include "fracas/common.h"

/* Hands the fault to the engine, if it asked. Returns false. */
bool public_refuse(const Fault *fault, FracasError *error);

/* As json_parse, to the services' default depth. */
json_t *public_parse(const char *json, size_t size, Fault *fault);

/* Limits are inclusive, and NaN is outside all of them. */
bool public_check_number(double number, double least, double most, const char *pointer,
                         Fault *fault);

bool public_check_array(const void *items, int count, int least, int most, const char *pointer,
                        Fault *fault);
