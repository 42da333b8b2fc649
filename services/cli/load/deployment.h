/* Where the services under test are. Nothing is sent beyond loopback unless that was allowed. */
#pragma once

#include "base/fault.h"
#include "base/region.h"
#include "server/server.h"

typedef struct {
    const char *url;     /* With no slash at its end. */
    const char *host;    /* An IPv6 address has its brackets. */
    const char *address; /* Where streams connect to: the host's, with no brackets. */
    const char *prefix;  /* The URL's path. */
    int port;
    bool is_secure;
} Site;

typedef struct {
    Site sites[SERVICE_COUNT]; /* Zeroed for a service that is not needed. */
    const char *key;           /* May be NULL. */
} Deployment;

typedef struct {
    const char *url;                         /* Of any one service, which names the others. */
    const char *service_urls[SERVICE_COUNT]; /* In place of what it says; each may be NULL. */
    const char *key;
    bool allows_remote;
    double timeout_seconds;
} Directions;

/* Finds the services that are needed, and checks that each answers and takes the key. It blocks. */
bool deployment_find(Directions directions, const bool needed[SERVICE_COUNT],
                     Deployment *deployment, Region *region, Fault *fault);
