#include "content/kit_preview.h"
#include "handlers.h"
#include "stored_kits.h"
#include "json/parse.h"

/* The stored kit that the request names. `*kit` stays NULL when it names none or a built-in one. */
static bool parse_stored_kit(const StoredKits *kits, json_t **kit, Fault *fault)
{
    if (kits->wanted_count == 0) {
        return true;
    }
    Bytes text = stored_kits_document(kits, kits->wanted[0].name, fault);
    *kit = text.size > 0 ? json_parse(text, JSON_DEFAULT_DEPTH, fault) : NULL;
    return *kit || fault_within(fault, "/kit");
}

static void run_preview(Request *request, void *kits)
{
    json_t *stored = NULL;
    Fault fault;
    if (!parse_stored_kit(kits, &stored, &fault) ||
        !kit_preview(request_document(request), stored,
                     reply_bytes(request, 200, "application/json"), &fault)) {
        reply_fault(request, 422, &fault);
    }
    json_decref(stored);
}

static void start_preview(Request *request, void *kits)
{
    request_work(request, LANE_SHORT, run_preview, NULL, kits);
}

void preview_kit(Request *request)
{
    StoredKits *kits = REQUEST_NEW(request, StoredKits);
    stored_kits_want(kits, kit_preview_named_kit(request_document(request)));
    stored_kits_fetch(request, kits, start_preview, kits);
}
