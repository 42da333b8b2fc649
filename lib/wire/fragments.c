#include "wire/fragments.h"

#include <string.h>

#include "wire/bits.h"
#include "wire/packet.h"

typedef struct {
    uint16_t group;
    int index;
    int count;
    Bytes bytes;
} Fragment;

int fragment_count(Bytes packet)
{
    size_t count = (packet.size + FRAGMENT_BYTES - 1) / FRAGMENT_BYTES;
    return count <= MAX_FRAGMENTS ? (int)count : 0;
}

void fragment_write(Bytes packet, uint16_t group, int index, Buffer *output)
{
    size_t start = (size_t)index * FRAGMENT_BYTES;
    size_t rest = packet.size - start;
    BitWriter bits = {.output = output};
    bits_write(&bits, group, 16);
    bits_write(&bits, (uint32_t)index, 8);
    bits_write(&bits, (uint32_t)fragment_count(packet), 8);
    bits_write_bytes(&bits,
                     (Bytes){packet.data + start, rest < FRAGMENT_BYTES ? rest : FRAGMENT_BYTES});
}

static bool read_fragment(Bytes input, Fragment *fragment)
{
    BitReader bits = {.input = input};
    fragment->group = (uint16_t)bits_read(&bits, 16);
    fragment->index = (int)bits_read(&bits, 8);
    fragment->count = (int)bits_read(&bits, 8);
    fragment->bytes = bits_read_rest(&bits);
    size_t least = fragment->index == fragment->count - 1 ? 1 : FRAGMENT_BYTES;
    return fragment->index < fragment->count && fragment->count <= MAX_FRAGMENTS &&
           fragment->bytes.size >= least && fragment->bytes.size <= FRAGMENT_BYTES;
}

bool fragment_read_whole(Bytes fragment, Bytes *packet)
{
    Fragment whole;
    bool is_whole = read_fragment(fragment, &whole) && whole.count == 1;
    *packet = whole.bytes;
    return is_whole;
}

/* NULL for a straggler whose place a later packet has taken. */
static PartialPacket *find_partial(Assembly *assembly, const Fragment *fragment, Drops *drops)
{
    PartialPacket *partial = &assembly->partials[fragment->group % PACKETS_IN_ASSEMBLY];
    if (partial->missing > 0) {
        int ahead = sequence_distance(partial->group, fragment->group);
        if (ahead == 0 && partial->count == fragment->count) {
            return partial;
        }
        /* One that seems far behind is ahead, of a packet that was abandoned long ago. */
        if (ahead < 0 && ahead > -MAX_FRAGMENTS) {
            drops_count(drops, DROP_STALE);
            return NULL;
        }
        drops_count(drops, DROP_INCOMPLETE);
    }
    *partial =
        (PartialPacket){fragment->group, fragment->count, fragment->count, .bytes = partial->bytes};
    partial->bytes.size = 0;
    buffer_reserve(&partial->bytes, (size_t)fragment->count * FRAGMENT_BYTES);
    return partial;
}

bool assembly_add(Assembly *assembly, Bytes input, Drops *drops, Bytes *packet)
{
    Fragment fragment;
    if (!read_fragment(input, &fragment)) {
        return drops_count(drops, DROP_DAMAGED);
    }
    if (fragment.count == 1) {
        *packet = fragment.bytes;
        return true;
    }
    PartialPacket *partial = find_partial(assembly, &fragment, drops);
    if (!partial) {
        return false;
    }
    if (partial->has[fragment.index]) {
        return drops_count(drops, DROP_DUPLICATE);
    }
    partial->has[fragment.index] = true;
    memcpy(partial->bytes.data + (size_t)fragment.index * FRAGMENT_BYTES, fragment.bytes.data,
           fragment.bytes.size);
    partial->bytes.size += fragment.bytes.size;
    *packet = buffer_bytes(&partial->bytes);
    return --partial->missing == 0;
}

void assembly_free(Assembly *assembly)
{
    for (int i = 0; i < PACKETS_IN_ASSEMBLY; i++) {
        buffer_free(&assembly->partials[i].bytes);
    }
}
