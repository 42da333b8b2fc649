#include "runtime/datagram.h"

#include <endian.h>
#include <sodium.h>
#include <string.h>

#include "wire/play_format.h"

enum {
    AT_VERSION = 0,
    AT_KIND = 1,
    AT_ID = 2,
    AT_NUMBER = AT_ID + SESSION_ID_BYTES,
    HEAD_BYTES = AT_NUMBER + sizeof(uint64_t),

    NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    WINDOW = 64,
};

static_assert(DATAGRAM_OVERHEAD == HEAD_BYTES + crypto_aead_chacha20poly1305_ietf_ABYTES, "");
static_assert(SESSION_KEY_BYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES, "");

/* The two directions share a key, so they must never share a nonce. */
static void make_nonce(bool is_from_server, const uint8_t *head, uint8_t nonce[NONCE_BYTES])
{
    memset(nonce, 0, NONCE_BYTES);
    nonce[0] = is_from_server;
    memcpy(nonce + NONCE_BYTES - sizeof(uint64_t), head + AT_NUMBER, sizeof(uint64_t));
}

Bytes datagram_seal(Seal *seal, DatagramKind kind, Bytes contents,
                    uint8_t output[MAX_DATAGRAM_BYTES])
{
    assert(contents.size <= MAX_DATAGRAM_CONTENTS);
    uint64_t number = htobe64(++seal->sent);
    output[AT_VERSION] = PLAY_VERSION;
    output[AT_KIND] = (uint8_t)kind;
    memcpy(output + AT_ID, seal->id, SESSION_ID_BYTES);
    memcpy(output + AT_NUMBER, &number, sizeof number);

    uint8_t nonce[NONCE_BYTES];
    make_nonce(seal->is_server, output, nonce);
    crypto_aead_chacha20poly1305_ietf_encrypt(output + HEAD_BYTES, NULL, contents.data,
                                              contents.size, output, HEAD_BYTES, NULL, nonce,
                                              seal->key);
    return (Bytes){output, DATAGRAM_OVERHEAD + contents.size};
}

const uint8_t *datagram_session_id(Bytes input)
{
    bool is_datagram = input.size > DATAGRAM_OVERHEAD && input.size <= MAX_DATAGRAM_BYTES &&
                       input.data[AT_VERSION] == PLAY_VERSION;
    return is_datagram ? input.data + AT_ID : NULL;
}

bool datagram_open(const Seal *seal, Bytes input, Datagram *datagram, Drops *drops)
{
    if (!datagram_session_id(input)) {
        return drops_count(drops, DROP_DAMAGED);
    }
    uint8_t nonce[NONCE_BYTES];
    make_nonce(!seal->is_server, input.data, nonce);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(datagram->contents, NULL, NULL,
                                                  input.data + HEAD_BYTES, input.size - HEAD_BYTES,
                                                  input.data, HEAD_BYTES, nonce, seal->key) != 0) {
        return drops_count(drops, DROP_FORGED);
    }
    uint64_t number;
    memcpy(&number, input.data + AT_NUMBER, sizeof number);
    datagram->kind = (DatagramKind)input.data[AT_KIND];
    datagram->number = be64toh(number);
    datagram->size = input.size - DATAGRAM_OVERHEAD;
    if (datagram->number > seal->newest) {
        return true;
    }
    uint64_t age = seal->newest - datagram->number;
    if (age >= WINDOW) {
        return drops_count(drops, DROP_STALE);
    }
    return !(seal->accepted >> age & 1) || drops_count(drops, DROP_DUPLICATE);
}

void datagram_accept(Seal *seal, const Datagram *datagram)
{
    if (datagram->number > seal->newest) {
        uint64_t ahead = datagram->number - seal->newest;
        seal->accepted = ahead < WINDOW ? seal->accepted << ahead : 0;
        seal->newest = datagram->number;
    }
    seal->accepted |= UINT64_C(1) << (seal->newest - datagram->number);
}
