#include "server/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/syntax.h"

enum {
    IPV4_AT = 12
};

static const Address any_ipv4 = {{[10] = 0xff, [11] = 0xff}};

bool address_parse(const char *text, size_t size, Address *address)
{
    if (size >= 2 && text[0] == '[' && text[size - 1] == ']') {
        text++;
        size -= 2;
    }
    char copy[ADDRESS_TEXT_SIZE];
    if (size >= sizeof copy) {
        return false;
    }
    snprintf(copy, sizeof copy, "%.*s", (int)size, text);
    *address = any_ipv4;
    return inet_pton(AF_INET, copy, address->bytes + IPV4_AT) == 1 ||
           inet_pton(AF_INET6, copy, address->bytes) == 1;
}

Address address_of_socket(const struct sockaddr *socket_address)
{
    Address address = any_ipv4;
    if (socket_address->sa_family == AF_INET6) {
        memcpy(address.bytes, &((const struct sockaddr_in6 *)socket_address)->sin6_addr, 16);
    } else {
        memcpy(address.bytes + IPV4_AT, &((const struct sockaddr_in *)socket_address)->sin_addr, 4);
    }
    return address;
}

bool address_is_ipv4(Address address)
{
    return memcmp(address.bytes, any_ipv4.bytes, IPV4_AT) == 0;
}

void address_format(Address address, char text[ADDRESS_TEXT_SIZE])
{
    if (address_is_ipv4(address)) {
        inet_ntop(AF_INET, address.bytes + IPV4_AT, text, ADDRESS_TEXT_SIZE);
    } else {
        inet_ntop(AF_INET6, address.bytes, text, ADDRESS_TEXT_SIZE);
    }
}

bool address_is_loopback(Address address)
{
    return address_is_ipv4(address) ? address.bytes[IPV4_AT] == 127
                                    : memcmp(address.bytes, &in6addr_loopback, 16) == 0;
}

static bool parse_network(Span text, Address *prefix, int *bits)
{
    const char *slash = memchr(text.start, '/', text.size);
    if (!address_parse(text.start, slash ? (size_t)(slash - text.start) : text.size, prefix)) {
        return false;
    }
    *bits = 128;
    if (!slash) {
        return true;
    }
    int skipped = address_is_ipv4(*prefix) ? 8 * IPV4_AT : 0;
    char *end;
    long given = strtol(slash + 1, &end, 10);
    if (end == slash + 1 || end != text.start + text.size || given < 0 || given > 128 - skipped) {
        return false;
    }
    *bits = skipped + (int)given;
    return true;
}

bool networks_parse(const char *list, Networks *networks, Fault *fault)
{
    networks->count = 0;
    Span item;
    while (syntax_next_item(&list, &item)) {
        int index = networks->count;
        if (index == MAX_NETWORKS) {
            return fault_set(fault, "", "There can be %d proxy networks at most.", MAX_NETWORKS);
        }
        if (!parse_network(item, &networks->prefixes[index], &networks->prefix_bits[index])) {
            return fault_set(fault, "",
                             "The proxy \"%.*s\" is not an address, or a network such as "
                             "10.0.0.0/8.",
                             (int)item.size, item.start);
        }
        networks->count++;
    }
    return true;
}

static bool networks_hold(const Networks *networks, Address address)
{
    for (int i = 0; i < networks->count; i++) {
        const uint8_t *prefix = networks->prefixes[i].bytes;
        int whole = networks->prefix_bits[i] / 8;
        int rest = networks->prefix_bits[i] % 8;
        if (memcmp(prefix, address.bytes, whole) == 0 &&
            (rest == 0 || (prefix[whole] ^ address.bytes[whole]) >> (8 - rest) == 0)) {
            return true;
        }
    }
    return false;
}

Address address_of_client(Address peer, const char *forwarded_for, const Networks *proxies)
{
    size_t unread = forwarded_for ? strlen(forwarded_for) : 0;
    while (unread > 0 && networks_hold(proxies, peer)) {
        const char *comma = memrchr(forwarded_for, ',', unread);
        const char *rest = comma ? comma + 1 : forwarded_for;
        unread = comma ? (size_t)(comma - forwarded_for) : 0;
        Span item;
        Address hop;
        if (!syntax_next_item(&rest, &item) || !address_parse(item.start, item.size, &hop)) {
            break;
        }
        peer = hop;
    }
    return peer;
}

const char *address_local_url(const char *bind, int port, Region *region)
{
    const char *host = strcmp(bind, "0.0.0.0") == 0 ? "127.0.0.1"
                       : strcmp(bind, "::") == 0    ? "::1"
                                                    : bind;
    bool needs_brackets = strchr(host, ':') && host[0] != '[';
    return region_format(region, needs_brackets ? "http://[%s]:%d" : "http://%s:%d", host, port);
}
