#include "runtime/udp.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"

enum {
    RECEIVE_BYTES = 2048,
    HOST_SIZE = 256,
};

struct UdpSocket {
    uv_udp_t handle;
    UdpDefinition definition;
    char received[RECEIVE_BYTES];
};

/* The kernel leaves a flow label in a sender's address, which may change from one to the next. */
static UdpAddress tidy_address(const struct sockaddr *given)
{
    UdpAddress address;
    memset(&address, 0, sizeof address);
    if (given->sa_family == AF_INET6) {
        memcpy(&address.ipv6, given, sizeof address.ipv6);
        address.ipv6.sin6_flowinfo = 0;
    } else {
        memcpy(&address.ipv4, given, offsetof(struct sockaddr_in, sin_zero));
    }
    return address;
}

static void add_first(const struct addrinfo *found, int family, HostAddresses *addresses)
{
    while (found && found->ai_family != family) {
        found = found->ai_next;
    }
    if (found) {
        addresses->items[addresses->count++] = tidy_address(found->ai_addr);
    }
}

/* Gives getaddrinfo's code. */
static int look_up(const char *text, int port, int flags, HostAddresses *addresses)
{
    char host[HOST_SIZE];
    char service[16];
    int length = (int)strlen(text);
    bool has_brackets = length >= 2 && text[0] == '[' && text[length - 1] == ']';
    snprintf(host, sizeof host, "%.*s", length - 2 * has_brackets, text + has_brackets);
    snprintf(service, sizeof service, "%d", port);

    struct addrinfo *found;
    struct addrinfo hints = {.ai_flags = flags | AI_NUMERICSERV, .ai_socktype = SOCK_DGRAM};
    /* No name gives the loopback address of each family. */
    int code = getaddrinfo(strcmp(host, "localhost") == 0 ? NULL : host, service, &hints, &found);
    addresses->count = 0;
    if (code == 0) {
        add_first(found, AF_INET, addresses);
        add_first(found, AF_INET6, addresses);
        freeaddrinfo(found);
    }
    return code;
}

bool udp_address_parse(const char *text, int port, UdpAddress *address)
{
    HostAddresses found;
    if (look_up(text, port, AI_NUMERICHOST, &found) != 0) {
        return false;
    }
    *address = found.items[0];
    return true;
}

bool udp_address_resolve(const char *host, int port, HostAddresses *addresses, Fault *fault)
{
    int code = look_up(host, port, 0, addresses);
    return code == 0 || fault_set(fault, "", "Cannot find %s: %s.", host, gai_strerror(code));
}

const char *udp_address_text(const UdpAddress *address, Region *region)
{
    char text[HOST_SIZE] = "";
    getnameinfo(&address->any, sizeof *address, text, sizeof text, NULL, 0, NI_NUMERICHOST);
    return region_text(region, text);
}

bool udp_address_equal(const UdpAddress *a, const UdpAddress *b)
{
    return bytes_equal((Bytes){(const uint8_t *)a, sizeof *a},
                       (Bytes){(const uint8_t *)b, sizeof *b});
}

static void lend_buffer(uv_handle_t *handle, size_t suggested, uv_buf_t *buffer)
{
    (void)suggested;
    UdpSocket *socket = handle->data;
    *buffer = uv_buf_init(socket->received, sizeof socket->received);
}

static void on_datagram(uv_udp_t *handle, ssize_t size, const uv_buf_t *buffer,
                        const struct sockaddr *from, unsigned flags)
{
    const UdpSocket *socket = handle->data;
    if (size >= 0 && from) {
        UdpAddress sender = tidy_address(from);
        Bytes datagram = {(const uint8_t *)buffer->base, flags & UV_UDP_PARTIAL ? 0 : (size_t)size};
        socket->definition.receive(socket->definition.context, datagram, &sender);
    }
}

UdpSocket *udp_open(uv_loop_t *loop, UdpDefinition definition, Fault *fault)
{
    UdpSocket *socket = NEW(UdpSocket);
    socket->definition = definition;
    uv_udp_init(loop, &socket->handle);
    socket->handle.data = socket;
    int code = uv_udp_bind(&socket->handle, &definition.local.any,
                           definition.is_shared ? UV_UDP_REUSEADDR : 0);
    if (code == 0 && definition.broadcasts) {
        code = uv_udp_set_broadcast(&socket->handle, 1);
    }
    if (code == 0) {
        code = uv_udp_recv_start(&socket->handle, lend_buffer, on_datagram);
    }
    if (code != 0) {
        fault_set(fault, "", "%s", uv_strerror(code));
        udp_close(socket);
        return NULL;
    }
    return socket;
}

bool udp_send(UdpSocket *socket, Bytes datagram, const UdpAddress *receiver)
{
    uv_buf_t buffer = uv_buf_init((char *)datagram.data, (unsigned)datagram.size);
    return uv_udp_try_send(&socket->handle, &buffer, 1, &receiver->any) >= 0;
}

static void free_socket(uv_handle_t *handle)
{
    free(handle->data);
}

void udp_close(UdpSocket *socket)
{
    if (socket) {
        uv_close((uv_handle_t *)&socket->handle, free_socket);
    }
}
