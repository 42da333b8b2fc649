#include "runtime/http_client.h"

#include <string.h>

#include "runtime/http_transfer.h"

int http_client_call(HttpCall call, Buffer *body, Fault *fault)
{
    HttpTransfer transfer;
    http_transfer_prepare(&transfer, call, body);
    return http_transfer_finish(&transfer, curl_easy_perform(transfer.curl), fault);
}

bool http_client_takes_url(const char *url)
{
    CURLU *parts = curl_url();
    char *scheme = NULL;
    bool is_taken = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                    curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                    (strcmp(scheme, "http") == 0 || strcmp(scheme, "https") == 0);
    curl_free(scheme);
    curl_url_cleanup(parts);
    return is_taken;
}
