#include "wire/history.h"

#include "wire/frame.h"

static Snapshot *frame_of_age(History *history, int age)
{
    return &history->frames[(history->latest - age) % HISTORY_FRAMES];
}

void history_add(History *history, const Snapshot *frame)
{
    assert(history->latest == 0 || frame_of_age(history, 0)->names == frame->names);
    history->latest++;
    snapshot_copy_lasting(frame_of_age(history, 0), frame);
    for (int age = 0; age < HISTORY_FRAMES; age++) {
        history->encodings[age].size = 0;
    }
}

int history_age(const History *history, uint32_t held)
{
    bool is_kept = held > 0 && held < history->latest && history->latest - held < HISTORY_FRAMES;
    return is_kept ? (int)(history->latest - held) : 0;
}

Bytes history_encode(History *history, int age)
{
    assert(history->latest > (uint32_t)age && age < HISTORY_FRAMES);
    Buffer *encoding = &history->encodings[age];
    if (encoding->size == 0) {
        frame_encode(age ? frame_of_age(history, age) : NULL, frame_of_age(history, 0), encoding);
    }
    return buffer_bytes(encoding);
}

void history_free(History *history)
{
    for (int i = 0; i < HISTORY_FRAMES; i++) {
        snapshot_free(&history->frames[i]);
        buffer_free(&history->encodings[i]);
    }
}
