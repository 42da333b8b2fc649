#include "json/names.h"

#include <string.h>

enum {
    QUOTED_BYTES = 120
};

static const char *name_at(NameList list, int index)
{
    return *(const char *const *)((const char *)list.first + (size_t)index * list.stride);
}

int json_find_name(NameList known, const char *given, const char *what, Fault *fault)
{
    int alike = -1;
    for (int i = 0; i < known.count; i++) {
        const char *name = name_at(known, i);
        if (name && text_same_name(name, given)) {
            if (strcmp(name, given) == 0) {
                return i;
            }
            alike = alike < 0 ? i : alike;
        }
    }
    if (alike < 0) {
        NearestName nearest = {.given = given};
        for (int i = 0; i < known.count; i++) {
            if (name_at(known, i)) {
                nearest_name_offer(&nearest, name_at(known, i));
            }
        }
        json_unknown_name(&nearest, what, fault);
    }
    return alike;
}

bool json_unknown_name(const NearestName *nearest, const char *what, Fault *fault)
{
    /* A long name must not push the suggestion out of the message. */
    char given[QUOTED_BYTES];
    text_copy(given, sizeof given, nearest->given);
    if (!nearest->best) {
        return fault_set(fault, "", "Unknown %s \"%s\". There are none here.", what, given);
    }
    return fault_set(fault, "", "Unknown %s \"%s\". %s \"%s\"?", what, given,
                     nearest_name_question(nearest), nearest->best);
}
