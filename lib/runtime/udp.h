/* A UDP socket on a loop. Nothing queues: what the kernel has no room for is lost, as it could be
 * anywhere else on its way. */
#pragma once

#include <netinet/in.h>
#include <uv.h>

#include "base/buffer.h"
#include "base/fault.h"
#include "base/region.h"

/* An address and a port. Unused bytes are zeros, so two can be compared or hashed as bytes. */
typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} UdpAddress;

typedef struct UdpSocket UdpSocket;

typedef struct {
    UdpAddress local;
    bool is_shared; /* Other programs may bind it too, and each hears every broadcast. */
    bool broadcasts;
    /* A datagram over 2,048 bytes comes empty. */
    void (*receive)(void *context, Bytes datagram, const UdpAddress *sender);
    void *context;
} UdpDefinition;

/* Reads an IPv4 or IPv6 address, with or without brackets, or "localhost". */
bool udp_address_parse(const char *text, int port, UdpAddress *address);

/* A server may listen on only one of them, so a client has to try each. */
typedef struct {
    UdpAddress items[2]; /* One for each family that the host has, IPv4 first. */
    int count;
} HostAddresses;

/* As above, and takes any host name, which blocks while it is looked up. */
bool udp_address_resolve(const char *host, int port, HostAddresses *addresses, Fault *fault);

/* Without its port or brackets. */
const char *udp_address_text(const UdpAddress *address, Region *region);

bool udp_address_equal(const UdpAddress *a, const UdpAddress *b);

/* NULL with the system's words for the cause. */
UdpSocket *udp_open(uv_loop_t *loop, UdpDefinition definition, Fault *fault);

bool udp_send(UdpSocket *socket, Bytes datagram, const UdpAddress *receiver);

/* Nothing is received afterwards. Its memory is released on the loop's next turn. Takes NULL. */
void udp_close(UdpSocket *socket);
