#include "server/tcp.h"

#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

static struct tcp_info info_of(int descriptor)
{
    struct tcp_info info = {0};
    getsockopt(descriptor, IPPROTO_TCP, TCP_INFO, &info, &(socklen_t){sizeof info});
    return info;
}

uint64_t tcp_acknowledged_bytes(int descriptor)
{
    return info_of(descriptor).tcpi_bytes_acked;
}

uint64_t tcp_received_bytes(int descriptor)
{
    return info_of(descriptor).tcpi_bytes_received;
}

uint64_t tcp_unread_bytes(int descriptor)
{
    int bytes = 0;
    ioctl(descriptor, FIONREAD, &bytes);
    return (uint64_t)bytes;
}
