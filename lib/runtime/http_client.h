/* Outgoing HTTP, by libcurl. A call blocks, so a service makes it on a worker. */
#pragma once

#include "base/buffer.h"
#include "base/fault.h"

typedef struct {
    const char *url;            /* http or https. A redirect is not followed. */
    const char *json;           /* Makes it a POST of this body; NULL for a GET. */
    const char *bearer;         /* May be NULL. */
    const char *const *headers; /* Each as "Name: value", and then NULL. May be NULL. */
    double seconds;             /* For the whole call. */
    size_t max_reply_bytes;     /* Of the body to keep; the rest is dropped. */
} HttpCall;

/* Gives the status, and appends the reply's body. 0 when no reply came, and the fault says why. */
int http_client_call(HttpCall call, Buffer *body, Fault *fault);

/* Whether it is a well-formed http or https URL. */
bool http_client_takes_url(const char *url);
