/* A document for a test, from JSON with ' in place of ". */
#pragma once

#include "support/unit.h"

#include "base/buffer.h"
#include "support/quotes.h"
#include "json/parse.h"

/* The caller releases it. Text that is not JSON fails the test. */
static inline json_t *loose_json(const char *text)
{
    Buffer strict = {0};
    buffer_append_text(&strict, text);
    with_double_quotes((char *)buffer_text(&strict));
    Fault fault;
    json_t *value = json_parse(buffer_bytes(&strict), JSON_DEFAULT_DEPTH, &fault);
    buffer_free(&strict);
    if (!value) {
        fail_msg("%s: %s", text, fault.detail);
    }
    return value;
}
