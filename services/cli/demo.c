#include "demo.h"

#include "operator_key.h"
#include "runtime/http_client.h"
#include "json/parse.h"

const char *demo_start(const char *service_url, const char *key_file, Region *region, Fault *fault)
{
    HttpCall call = {
        .url = region_format(region, "%s/v1/matches", service_url),
        .json = "{\"name\": \"Demo\"}",
        .bearer = operator_key_find(key_file, region),
        .seconds = 10,
        .max_reply_bytes = 1 << 20,
    };
    Buffer body = {0};
    int status = http_client_call(call, &body, fault);
    json_t *reply = status ? json_parse(buffer_bytes(&body), JSON_DEFAULT_DEPTH, fault) : NULL;
    const char *id = json_string_value(json_object_get(reply, "id"));
    const char *page = id ? region_format(region, "%s/matches/%s", service_url, id) : NULL;
    if (reply && !page) {
        fault_set(fault, "", "The match service answered %d: %s", status, buffer_text(&body));
    }
    json_decref(reply);
    buffer_free(&body);
    return page;
}
