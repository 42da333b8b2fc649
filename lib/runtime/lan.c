#include "runtime/lan.h"

#include <string.h>

/* The last byte is the version. */
#define QUESTION_MARK "FRACAS?\x01"
#define ANSWER_MARK "FRACAS!\x01"

enum {
    MARK_BYTES = LAN_HEAD_BYTES - LAN_NONCE_BYTES
};

static void write_head(const char *mark, LanNonce nonce, Buffer *output)
{
    buffer_append(output, mark, MARK_BYTES);
    buffer_append(output, nonce.bytes, LAN_NONCE_BYTES);
}

void lan_write_question(LanNonce nonce, Buffer *output)
{
    static const uint8_t padding[LAN_QUESTION_BYTES - LAN_HEAD_BYTES];
    write_head(QUESTION_MARK, nonce, output);
    buffer_append(output, padding, sizeof padding);
}

bool lan_read_question(Bytes input, LanNonce *nonce)
{
    if (input.size < LAN_QUESTION_BYTES || memcmp(input.data, QUESTION_MARK, MARK_BYTES) != 0) {
        return false;
    }
    memcpy(nonce->bytes, input.data + MARK_BYTES, LAN_NONCE_BYTES);
    return true;
}

void lan_write_answer(LanNonce nonce, Bytes json, Buffer *output)
{
    assert(json.size <= LAN_MAX_ANSWER_JSON);
    write_head(ANSWER_MARK, nonce, output);
    buffer_append(output, json.data, json.size);
}

bool lan_read_answer(Bytes input, LanNonce nonce, Bytes *json)
{
    if (input.size <= LAN_HEAD_BYTES || memcmp(input.data, ANSWER_MARK, MARK_BYTES) != 0 ||
        memcmp(input.data + MARK_BYTES, nonce.bytes, LAN_NONCE_BYTES) != 0) {
        return false;
    }
    *json = (Bytes){input.data + LAN_HEAD_BYTES, input.size - LAN_HEAD_BYTES};
    return true;
}

int lan_find_broadcasts(const UdpAddress *member, int port, UdpAddress found[LAN_MAX_NETWORKS])
{
    uv_interface_address_t *interfaces;
    int interface_count;
    if (uv_interface_addresses(&interfaces, &interface_count) != 0) {
        return 0;
    }
    int count = 0;
    for (int i = 0; i < interface_count && count < LAN_MAX_NETWORKS; i++) {
        const struct sockaddr_in *own = &interfaces[i].address.address4;
        in_addr_t hosts = ~interfaces[i].netmask.netmask4.sin_addr.s_addr;
        in_addr_t broadcast = own->sin_addr.s_addr | hosts;
        bool is_wanted = !member || (member->any.sa_family == AF_INET &&
                                     (member->ipv4.sin_addr.s_addr | hosts) == broadcast);
        if (own->sin_family == AF_INET && is_wanted) {
            memset(&found[count], 0, sizeof *found);
            found[count++].ipv4 = (struct sockaddr_in){AF_INET, htons(port), {broadcast}};
        }
    }
    uv_free_interface_addresses(interfaces, interface_count);
    return count;
}
