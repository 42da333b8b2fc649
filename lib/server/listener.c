/* The listening socket, and the descriptors for its connections. */
#include <errno.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <unistd.h>

#include "runtime/log.h"
#include "server/state.h"

enum {
    OTHER_DESCRIPTORS = 128 /* The database, the loop, and outgoing calls. */
};

typedef union {
    struct sockaddr any;
    struct sockaddr_in ipv4;
    struct sockaddr_in6 ipv6;
} SocketAddress;

static socklen_t make_socket_address(Address address, int port, SocketAddress *result)
{
    if (address_is_ipv4(address)) {
        result->ipv4 = (struct sockaddr_in){.sin_family = AF_INET, .sin_port = htons(port)};
        memcpy(&result->ipv4.sin_addr, address.bytes + 12, 4);
        return sizeof result->ipv4;
    }
    result->ipv6 = (struct sockaddr_in6){.sin6_family = AF_INET6, .sin6_port = htons(port)};
    memcpy(&result->ipv6.sin6_addr, address.bytes, 16);
    return sizeof result->ipv6;
}

static void explain_failure(const ServerSettings *settings, int error, Fault *fault)
{
    if (error == EADDRINUSE) {
        fault_set(fault, "",
                  "Port %d is in use. Stop the program that has it, or choose another with --port.",
                  settings->port);
    } else if (error == EACCES) {
        fault_set(fault, "", "This user may not listen on port %d. Choose a --port above 1023.",
                  settings->port);
    } else {
        fault_set(fault, "", "Cannot listen on %s: %s. Give --bind an address of this machine.",
                  settings->bind, strerror(error));
    }
}

static bool choose_address(const Server *server, Address *address, Fault *fault)
{
    const char *given = server->settings.bind;
    const char *text = strcmp(given, "localhost") == 0 ? "127.0.0.1" : given;
    if (!address_parse(text, strlen(text), address)) {
        return fault_set(fault, "",
                         "--bind must be an address such as 127.0.0.1, 0.0.0.0 or ::, not \"%s\".",
                         given);
    }
    if (!server_has_key(server) && !address_is_loopback(*address)) {
        return fault_set(fault, "",
                         "--bind %s needs an operator key, or anyone on the network would be the "
                         "operator. Set FRACAS_KEY or --key-file.",
                         given);
    }
    return true;
}

int listener_open(Server *server, Fault *fault)
{
    Address address;
    if (!choose_address(server, &address, fault)) {
        return -1;
    }
    SocketAddress local;
    socklen_t size = make_socket_address(address, server->settings.port, &local);
    int listener = socket(local.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (listener < 0) {
        explain_failure(&server->settings, errno, fault);
        return -1;
    }
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    if (bind(listener, &local.any, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
        getsockname(listener, &local.any, &size) != 0) {
        explain_failure(&server->settings, errno, fault);
        close(listener);
        return -1;
    }
    server->settings.port =
        ntohs(address_is_ipv4(address) ? local.ipv4.sin_port : local.ipv6.sin6_port);
    return listener;
}

void listener_reserve_descriptors(ServerSettings *settings)
{
    const int others = SPARE_CONNECTIONS + OTHER_DESCRIPTORS;
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    /* No more than is needed, since libwebsockets sizes its tables by this. */
    limit.rlim_cur = (rlim_t)settings->max_connections + others;
    if (limit.rlim_cur > limit.rlim_max) {
        limit.rlim_cur = limit.rlim_max;
        settings->max_connections = max_int((int)limit.rlim_max - others, (int)limit.rlim_max / 4);
        log_warning("the limit on open files (ulimit -Hn) lowers --max-connections",
                    LOG_NUMBER("max_connections", settings->max_connections));
    }
    setrlimit(RLIMIT_NOFILE, &limit);
}
