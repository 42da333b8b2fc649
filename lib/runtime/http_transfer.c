#include "runtime/http_transfer.h"

#include <stdlib.h>

static size_t keep_bytes(char *data, size_t size, size_t count, void *context)
{
    HttpTransfer *transfer = context;
    size_t kept = size * count < transfer->room ? size * count : transfer->room;
    if (kept > 0) {
        buffer_append(transfer->body, data, kept);
        transfer->room -= kept;
    }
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

void http_transfer_prepare(HttpTransfer *transfer, HttpCall call, Buffer *body)
{
    CURL *curl = curl_easy_init();
    if (!curl) {
        abort(); /* Out of memory, as in base/memory.h. */
    }
    *transfer = (HttpTransfer){curl, headers_of(call), body, call.max_reply_bytes};
    curl_easy_setopt(curl, CURLOPT_URL, call.url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_NOPROXY, "localhost,127.0.0.0/8,::1");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    /* Otherwise a call that is given up still waits for the name server. */
    curl_easy_setopt(curl, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "Fracas/" FRACAS_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)(call.seconds * 1000));
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, keep_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
    if (call.json) {
        curl_easy_setopt(curl, CURLOPT_COPYPOSTFIELDS, call.json);
    }
    if (call.bearer) {
        curl_easy_setopt(curl, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(curl, CURLOPT_XOAUTH2_BEARER, call.bearer);
    }
}

int http_transfer_finish(HttpTransfer *transfer, CURLcode outcome, Fault *fault)
{
    long status = 0;
    if (outcome == CURLE_OK) {
        curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &status);
    } else {
        fault_set(fault, "", "%s.", curl_easy_strerror(outcome));
    }
    curl_easy_cleanup(transfer->curl);
    curl_slist_free_all(transfer->headers);
    return (int)status;
}
