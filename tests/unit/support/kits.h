/* Kits for tests, written as JSON with ' in place of ". */
#pragma once

#include "support/unit.h"

#include "content/kit.h"
#include "support/loose_json.h"

static inline bool read_loose_kit(const char *text, Region *region, Kit *kit, Fault *fault)
{
    json_t *document = loose_json(text);
    bool read = kit_read(document, region, kit, fault);
    json_decref(document);
    return read;
}

static inline const Kit *kit_of(Region *region, const char *text)
{
    Kit *kit = REGION_NEW(region, Kit);
    Fault fault;
    if (!read_loose_kit(text, region, kit, &fault)) {
        fail_msg("%s: %s", fault.pointer, fault.detail);
    }
    return kit;
}

static inline const Kit *builtin_kit(Region *region, const char *name)
{
    Kit *kit = REGION_NEW(region, Kit);
    Fault fault;
    if (!kit_read_builtin(name, region, kit, &fault) || !kit_fits_arena(kit, &fault)) {
        fail_msg("%s%s: %s", name, fault.pointer, fault.detail);
    }
    return kit;
}
