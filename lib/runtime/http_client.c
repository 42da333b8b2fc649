#include "runtime/http_client.h"

#include <curl/curl.h>

typedef struct {
    Buffer *body;
    size_t room;
} Sink;

static size_t keep_bytes(char *data, size_t size, size_t count, void *context)
{
    Sink *sink = context;
    size_t kept = size * count < sink->room ? size * count : sink->room;
    buffer_append(sink->body, data, kept);
    sink->room -= kept;
    return size * count;
}

static struct curl_slist *headers_of(HttpCall call)
{
    struct curl_slist *list = curl_slist_append(NULL, "Expect:");
    if (call.json) {
        list = curl_slist_append(list, "Content-Type: application/json");
    }
    for (const char *const *header = call.headers; header && *header; header++) {
        list = curl_slist_append(list, *header);
    }
    return list;
}

int http_client_call(HttpCall call, Buffer *body, Fault *fault)
{
    CURL *curl = curl_easy_init();
    if (!curl) {
        return fault_set(fault, "", "libcurl could not start.");
    }
    Sink sink = {body, call.max_reply_bytes};
    struct curl_slist *headers = headers_of(call);
    curl_easy_setopt(curl, CURLOPT_URL, call.url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.0/8,::1");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Fracas/" FRACAS_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(call.seconds * 1000));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, &sink);
    if (call.json) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, call.json);
    }
    if (call.bearer) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, call.bearer);
    }

    long status = 0;
    CURLcode outcome = curl_easy_perform(curl);
    if (outcome == CURLE_OK) {
        curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    } else {
        fault_set(fault, "", "%s.", curl_easy_strerror(outcome));
    }
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
    return (int)status;
}
