#include "public/checks.h"

#include <string.h>

#include "json/parse.h"

bool public_refuse(const Fault *fault, FracasError *error)
{
    static_assert(sizeof error->pointer >= sizeof fault->pointer, "A pointer must fit");
    static_assert(sizeof error->detail >= sizeof fault->detail, "A detail must fit");
    if (error) {
        memcpy(error->pointer, fault->pointer, strlen(fault->pointer) + 1);
        memcpy(error->detail, fault->detail, strlen(fault->detail) + 1);
    }
    return false;
}

json_t *public_parse(const char *json, size_t size, Fault *fault)
{
    Bytes text = {(const uint8_t *)(json ? json : ""), json ? size : 0};
    return json_parse(text, JSON_DEFAULT_DEPTH, fault);
}

bool public_check_number(double number, double least, double most, const char *pointer,
                         Fault *fault)
{
    return (number >= least && number <= most) ||
           fault_set(fault, pointer, "Must be from %.15g to %.15g, but is %.15g.", least, most,
                     number);
}

bool public_check_array(const void *items, int count, int least, int most, const char *pointer,
                        Fault *fault)
{
    if (count < least || count > most) {
        return fault_set(fault, pointer, "Must have from %d to %d items, but has %d.", least, most,
                         count);
    }
    return items || count == 0 ||
           fault_set(fault, pointer, "The array is NULL, but its count is %d.", count);
}
