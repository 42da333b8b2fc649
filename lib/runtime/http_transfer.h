/* One HttpCall as libcurl holds it, for the blocking client and the courier alike. */
#pragma once

#include <curl/curl.h>

#include "runtime/http_client.h"

typedef struct {
    CURL *curl;
    struct curl_slist *headers;
    Buffer *body;
    size_t room;
} HttpTransfer;

/* Copies what the call points at. The transfer must stay where it is until it is finished. */
void http_transfer_prepare(HttpTransfer *transfer, HttpCall call, Buffer *body);

/* Frees it, and gives what http_client_call does. */
int http_transfer_finish(HttpTransfer *transfer, CURLcode outcome, Fault *fault);
