/* What libFuzzer calls. `fuzzer --seeds FOLDER` writes the seeds as FOLDER/TARGET/READER/N, and any
 * other arguments are libFuzzer's. An input names its reader, so a target is just its seeds. */
#include <sodium.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "fuzz.h"
#include "mutation.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

static const struct {
    const char *name;
    const Reader *readers;
} targets[] = {
    {"ai", ai_readers},           {"audio", audio_readers},   {"content", content_readers},
    {"http", http_readers},       {"load", load_readers},     {"match", match_readers},
    {"network", network_readers}, {"replay", replay_readers}, {"services", services_readers},
    {"wire", wire_readers},
};

static void write_seeds(const char *root)
{
    Region region = {0};
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        const char *folder = region_format(&region, "%s/%s", root, targets[i].name);
        mkdir(folder, 0777);
        for (const Reader *reader = targets[i].readers; reader->name; reader++) {
            reader_write_seeds(reader, region_format(&region, "%s/%s", folder, reader->name));
        }
    }
    region_free(&region);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    REQUIRE(sodium_init() >= 0);
    if (*argc == 3 && strcmp((*argv)[1], "--seeds") == 0) {
        write_seeds((*argv)[2]);
        exit(EXIT_SUCCESS);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    FuzzInput input = input_split((Bytes){data, size});
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        for (const Reader *reader = targets[i].readers; reader->name; reader++) {
            if (bytes_equal(input.name, bytes_of(reader->name))) {
                reader_run(reader, input);
            }
        }
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    Random random = random_from(seed, 0);
    Buffer changed = {0};
    mutate_input(input_split((Bytes){data, size}), &random, &changed);
    if (changed.size <= max_size) {
        size = changed.size;
        memcpy(data, changed.data, size);
    }
    buffer_free(&changed);
    return size;
}
