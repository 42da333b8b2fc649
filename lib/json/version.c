#include "json/version.h"

bool json_check_version(const json_t *document, const char *what, int latest, Fault *fault)
{
    double version = json_number_value(json_object_get(document, "version"));
    return version <= latest ||
           fault_set(fault, "/version",
                     "This %s is of version %g, and this program reads up to version %d. "
                     "Upgrade Fracas to use it.",
                     what, version, latest);
}
