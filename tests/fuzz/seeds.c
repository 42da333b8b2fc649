#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "content/builtin.h"
#include "fuzz.h"
#include "support/quotes.h"

struct Seeds {
    const Reader *reader;
    const char *folder;
    int count;
    FuzzInput input;
    Region region;
};

void seed_bytes(Seeds *seeds, Bytes bytes)
{
    REQUIRE(seeds->input.count < MAX_PARTS);
    uint8_t *copy = region_alloc(&seeds->region, bytes.size + 1, 1);
    if (bytes.size > 0) {
        memcpy(copy, bytes.data, bytes.size);
    }
    seeds->input.parts[seeds->input.count++] = (Bytes){copy, bytes.size};
}

void seed_json(Seeds *seeds, const char *with_single_quotes)
{
    seed_bytes(seeds,
               bytes_of(with_double_quotes(region_text(&seeds->region, with_single_quotes))));
}

void seed_buffer(Seeds *seeds, Buffer *buffer)
{
    seed_bytes(seeds, buffer_bytes(buffer));
    buffer_free(buffer);
}

static void write_file(const char *path, Bytes bytes)
{
    FILE *file = fopen(path, "wb");
    if (!file || fwrite(bytes.data, 1, bytes.size, file) != bytes.size || fclose(file) != 0) {
        perror(path);
        abort();
    }
}

void seed_finish(Seeds *seeds)
{
    const char *path = region_format(&seeds->region, "%s/%d", seeds->folder, ++seeds->count);
    Buffer bytes = {0};
    input_join(&seeds->input, &bytes);
    write_file(path, buffer_bytes(&bytes));
    if (!reader_run(seeds->reader, input_split(buffer_bytes(&bytes)))) {
        fprintf(stderr, "The seed %s is refused by its reader.\n", path);
        abort();
    }
    buffer_free(&bytes);
    seeds->input.count = 0;
}

void seed_builtins(Seeds *seeds, const char *kind)
{
    BuiltinNames list = builtin_list(kind, &seeds->region);
    REQUIRE(list.count > 0);
    for (int i = 0; i < list.count; i++) {
        seed_bytes(seeds, bytes_of(builtin_find(kind, list.names[i])->data));
        seed_finish(seeds);
    }
}

void reader_write_seeds(const Reader *reader, const char *folder)
{
    REQUIRE(mkdir(folder, 0777) == 0 || errno == EEXIST);
    Seeds seeds = {reader, folder, .input.name = bytes_of(reader->name)};
    reader->sow(&seeds);
    REQUIRE(seeds.count > 0);
    region_free(&seeds.region);
}
