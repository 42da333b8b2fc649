#include "content/kit_preview.h"
#include "handlers.h"
#include "stored_content.h"
#include "json/parse.h"

/* The kit that the request names. `*kit` stays NULL when it names none or a built-in one. */
static bool parse_stored_kit(const StoredContent *kits, Region *region, json_t **kit, Fault *fault)
{
    if (kits->wanted_count == 0) {
        return true;
    }
    const Content *found = catalog_find(stored_content_catalog(kits), CONTENT_KIT,
                                        kits->wanted[0].name, region, fault);
    *kit = found ? json_parse(found->document, JSON_DEFAULT_DEPTH, fault) : NULL;
    return *kit || fault_within(fault, "/kit");
}

static void run_preview(Request *request, void *kits)
{
    json_t *stored = NULL;
    Fault fault;
    if (!parse_stored_kit(kits, request_region(request), &stored, &fault) ||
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
    StoredContent *kits = REQUEST_NEW(request, StoredContent);
    stored_content_want(kits, CONTENT_KIT, kit_preview_named_kit(request_document(request)));
    stored_content_fetch(request, kits, start_preview, kits);
}
