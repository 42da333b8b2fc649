#include "brains.h"

#include "options.h"
#include "runtime/http_client.h"
#include "json/parse.h"

#define FETCH_SECONDS 2.0

enum {
    MAX_DOMAIN_BYTES = 4 << 20
};

/* The AI service's own words, which suggest a name. */
static void pass_on_refusal(Bytes problem, WantedContent *wanted)
{
    json_t *document = json_parse(problem, JSON_DEFAULT_DEPTH, wanted->refusal);
    const char *detail = json_string_value(json_object_get(document, "detail"));
    fault_set(wanted->refusal, "", "The AI service has no domain \"%s\" to use as a brain. %s",
              wanted->name, detail ? detail : "");
    json_decref(document);
}

static bool fetch(const char *service_url, WantedContent *wanted, Region *region, Fault *fault)
{
    HttpCall call = {
        .url = region_format(region, "%s/v1/domains/%s", service_url, wanted->name),
        .seconds = FETCH_SECONDS,
        .max_reply_bytes = MAX_DOMAIN_BYTES,
    };
    Buffer body = {0};
    wanted->refusal = REGION_NEW(region, Fault);
    int status = http_client_call(call, &body, wanted->refusal);
    if (status == 200) {
        wanted->entry = region_text(region, buffer_text(&body));
    } else if (status == 404) {
        pass_on_refusal(buffer_bytes(&body), wanted);
    } else {
        const char *cause =
            status ? region_format(region, "It answered %d.", status) : wanted->refusal->detail;
        fault_set(fault, "",
                  "The brain \"%s\" could not be fetched from the AI service at %s. %s Start "
                  "that service, set --brains-url, or leave the brain out.",
                  wanted->name, service_url, cause);
    }
    buffer_free(&body);
    return status == 200 || status == 404;
}

bool brains_fetch(const Server *server, StoredContent *stored, Region *region, Fault *fault)
{
    const char *service_url = match_options.brains_url;
    if (!service_url) {
        service_url = server_sibling_url(server, SERVICE_AI, region);
    }
    for (WantedContent *wanted = stored->wanted; wanted < stored->wanted + stored->wanted_count;
         wanted++) {
        if (wanted->kind == CONTENT_BRAIN && !fetch(service_url, wanted, region, fault)) {
            return false;
        }
    }
    return true;
}
