#include <stdio.h>

#include "base/memory.h"
#include "fuzz.h"
#include "server/syntax.h"
#include "support/quotes.h"
#include "json/parse.h"

enum {
    WRITTEN_DEPTH = 2 * JSON_DEFAULT_DEPTH
};

/* Takes what comes before the mark, and the mark, off the front. False when that was all. */
static bool take_until(Bytes *bytes, const char *mark, Bytes *front)
{
    const uint8_t *found = memmem(bytes->data, bytes->size, mark, strlen(mark));
    *front = (Bytes){bytes->data, found ? (size_t)(found - bytes->data) : bytes->size};
    size_t taken = front->size + (found ? strlen(mark) : 0);
    *bytes = (Bytes){bytes->data + taken, bytes->size - taken};
    return found != NULL;
}

FuzzInput input_split(Bytes bytes)
{
    FuzzInput input = {0};
    take_until(&bytes, "\n", &input.name);
    for (bool has_more = true; has_more && input.count < MAX_PARTS;) {
        has_more = take_until(&bytes, PART_BREAK, &input.parts[input.count++]);
    }
    return input;
}

void input_join(const FuzzInput *input, Buffer *out)
{
    buffer_append(out, input->name.data, input->name.size);
    for (int i = 0; i < input->count; i++) {
        buffer_append_text(out, i == 0 ? "\n" : PART_BREAK);
        buffer_append(out, input->parts[i].data, input->parts[i].size);
    }
}

bool reader_run(const Reader *reader, FuzzInput input)
{
    Trial trial = {.input = input, .documents = json_array()};
    for (int i = 0; i < input.count; i++) {
        trial.input.parts[i].data = memory_copy(input.parts[i].data, input.parts[i].size);
    }
    bool is_accepted = reader->read(&trial);
    for (int i = 0; i < input.count; i++) {
        free((void *)trial.input.parts[i].data);
    }
    json_decref(trial.documents);
    buffer_free(&trial.output);
    region_free(&trial.region);
    return is_accepted;
}

void trial_fail(const char *file, int line, const char *claim)
{
    fprintf(stderr, "%s:%d: This does not hold: %s\n", file, line, claim);
    abort();
}

void trial_fail_with_fault(const Trial *trial, const char *file, int line)
{
    fprintf(stderr, "%s:%d: Refused at \"%s\": %s\n", file, line, trial->fault.pointer,
            trial->fault.detail);
    abort();
}

void trial_check_refusal(Trial *trial)
{
    const Fault *fault = &trial->fault;
    REQUIRE(fault->detail[0] != '\0');
    REQUIRE(fault->pointer[0] == '\0' || fault->pointer[0] == '/');
    REQUIRE(syntax_is_text(bytes_of(fault->detail)));
    REQUIRE(syntax_is_text(bytes_of(fault->pointer)));
    trial->fault = (Fault){0};
}

const char *trial_text(Trial *trial, int part)
{
    Bytes bytes = part < trial->input.count ? trial->input.parts[part] : bytes_of("");
    return region_format(&trial->region, "%.*s", (int)bytes.size, (const char *)bytes.data);
}

const json_t *trial_document(Trial *trial, int part)
{
    if (part >= trial->input.count) {
        return NULL;
    }
    json_t *document = json_parse(trial->input.parts[part], JSON_DEFAULT_DEPTH, &trial->fault);
    if (trial_accepts(trial, document != NULL)) {
        json_array_append_new(trial->documents, document);
    }
    return document;
}

const json_t *trial_parse(Trial *trial, Bytes text)
{
    json_t *document = json_parse(text, WRITTEN_DEPTH, &trial->fault);
    REQUIRE_READ(trial, document);
    json_array_append_new(trial->documents, document);
    return document;
}

const json_t *trial_parse_quoted(Trial *trial, const char *with_single_quotes)
{
    char *text = region_text(&trial->region, with_single_quotes);
    return trial_parse(trial, bytes_of(with_double_quotes(text)));
}

JsonWriter *trial_writer(Trial *trial)
{
    trial->output.size = 0;
    trial->writer = (JsonWriter){.buffer = &trial->output};
    return &trial->writer;
}

const json_t *trial_written(Trial *trial)
{
    return trial_parse(trial, buffer_bytes(&trial->output));
}

Bytes trial_keep_output(Trial *trial)
{
    return bytes_of(region_text(&trial->region, buffer_text(&trial->output)));
}

void trial_check_shape(Trial *trial, const JsonShape *shape, const void *object)
{
    json_encode(trial_writer(trial), NULL, shape, object);
    Bytes first = trial_keep_output(trial);
    void *again = region_alloc(&trial->region, 1, shape->size);
    REQUIRE_READ(trial,
                 json_decode(shape, trial_written(trial), again, &trial->region, &trial->fault));
    json_encode(trial_writer(trial), NULL, shape, again);
    REQUIRE(bytes_equal(first, buffer_bytes(&trial->output)));
}
