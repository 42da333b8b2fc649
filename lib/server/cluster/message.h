/* The parts of what replicas say to each other: numbers, bytes and text, one after another. A
 * reader ignores what follows the parts that it knows, so a later version may add some. */
#pragma once

#include "base/buffer.h"

void put_number(Buffer *out, uint64_t number);
void put_bytes(Buffer *out, Bytes bytes);
void put_text(Buffer *out, const char *text);

/* A part that is missing or damaged reads as 0 or as empty, as do all after it. */
typedef struct {
    Bytes unread;
    bool is_broken;
} Message;

/* Bytes and text point into the message. */
uint64_t take_number(Message *message);
Bytes take_bytes(Message *message);
const char *take_text(Message *message);
