/* Network addresses, and whom to believe about them. */
#pragma once

#include <sys/socket.h>

#include "base/fault.h"
#include "base/region.h"

/* IPv6, with IPv4 in its mapped form. */
typedef struct {
    uint8_t bytes[16];
} Address;

enum {
    ADDRESS_TEXT_SIZE = 46,
    MAX_NETWORKS = 32,
};

typedef struct {
    Address prefixes[MAX_NETWORKS];
    int prefix_bits[MAX_NETWORKS];
    int count;
} Networks;

/* Takes IPv6 with or without brackets. */
bool address_parse(const char *text, size_t size, Address *address);

Address address_of_socket(const struct sockaddr *socket_address);
void address_format(Address address, char text[ADDRESS_TEXT_SIZE]);
bool address_is_ipv4(Address address);
bool address_is_loopback(Address address);

/* The URL at which this machine reaches a service that is bound to that address and port. */
const char *address_local_url(const char *bind, int port, Region *region);

/* Reads a list such as "10.0.0.0/8, ::1". */
bool networks_parse(const char *list, Networks *networks, Fault *fault);

/* The client behind any trusted proxies. Each proxy appends its own peer to X-Forwarded-For, so
 * that is read from the right, and only for as long as the hop that wrote it is trusted. */
Address address_of_client(Address peer, const char *forwarded_for, const Networks *proxies);
