/* What a reader of the fuzzer works with; docs/fuzzing.md describes the whole. An input is the
 * name of its reader on the first line, and then its parts, such as the packets of a connection,
 * with a line of "--" between them. */
#pragma once

#include "json/fields.h"

#define PART_BREAK "\n--\n"

enum {
    MAX_PARTS = 48
};

typedef struct {
    Bytes name;
    Bytes parts[MAX_PARTS];
    int count; /* At least 1. */
} FuzzInput;

/* The parts are borrowed from the bytes. */
FuzzInput input_split(Bytes bytes);
void input_join(const FuzzInput *input, Buffer *out);

/* ---- One run of one input ---- */

typedef struct {
    FuzzInput input; /* Each part has an allocation of its own, so ASan sees a read past its end. */
    Region region;
    Fault fault;
    json_t *documents; /* All that were parsed. */
    Buffer output;
    JsonWriter writer;
} Trial;

/* Ends the process, which has libFuzzer keep the input. */
_Noreturn void trial_fail(const char *file, int line, const char *claim);
#define REQUIRE(claim) ((claim) ? (void)0 : trial_fail(__FILE__, __LINE__, #claim))

/* For what a reader must take, such as the output of its own writer. */
_Noreturn void trial_fail_with_fault(const Trial *trial, const char *file, int line);
#define REQUIRE_READ(trial, is_read)                                                               \
    ((is_read) ? (void)0 : trial_fail_with_fault(trial, __FILE__, __LINE__))

/* The trial's fault must have a message and a pointer, which this then clears. */
void trial_check_refusal(Trial *trial);

static inline bool trial_accepts(Trial *trial, bool is_read)
{
    if (!is_read) {
        trial_check_refusal(trial);
    }
    return is_read;
}

/* A part, up to any zero byte. Empty past the last. */
const char *trial_text(Trial *trial, int part);

/* NULL when it is not JSON, and past the last part. */
const json_t *trial_document(Trial *trial, int part);

/* Text or bytes that must be JSON. */
const json_t *trial_parse(Trial *trial, Bytes text);
const json_t *trial_parse_quoted(Trial *trial, const char *with_single_quotes);

/* Empties the output, and gives a writer for it. */
JsonWriter *trial_writer(Trial *trial);

/* The output, which must be JSON. */
const json_t *trial_written(Trial *trial);

/* A copy of the output that lasts for the trial. */
Bytes trial_keep_output(Trial *trial);

/* What `object` encodes to must decode, and encode to the same again. */
void trial_check_shape(Trial *trial, const JsonShape *shape, const void *object);

static inline Bytes bytes_of(const char *text)
{
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

/* ---- Seeds ---- */

typedef struct Seeds Seeds;

/* Each of these adds a part to the seed that is being made. */
void seed_bytes(Seeds *seeds, Bytes bytes);
void seed_json(Seeds *seeds, const char *with_single_quotes);

/* The same with the buffer's contents, which it then frees. */
void seed_buffer(Seeds *seeds, Buffer *buffer);

/* Completes the seed. Its reader must accept it, so that seeds cannot fall behind a format. */
void seed_finish(Seeds *seeds);

/* Makes a seed of each built-in file of a kind, such as "levels". */
void seed_builtins(Seeds *seeds, const char *kind);

/* ---- Readers ---- */

typedef struct {
    const char *name;
    bool (*read)(Trial *trial); /* True when it accepted the input. */
    void (*sow)(Seeds *seeds);
} Reader;

/* Each list ends with a zeroed row. */
extern const Reader ai_readers[];
extern const Reader audio_readers[];
extern const Reader content_readers[];
extern const Reader http_readers[];
extern const Reader load_readers[];
extern const Reader match_readers[];
extern const Reader network_readers[];
extern const Reader replay_readers[];
extern const Reader services_readers[];
extern const Reader wire_readers[];

/* Runs the reader on the parts of the input. */
bool reader_run(const Reader *reader, FuzzInput input);

/* Writes each seed of a reader into the folder, which it makes. */
void reader_write_seeds(const Reader *reader, const char *folder);
