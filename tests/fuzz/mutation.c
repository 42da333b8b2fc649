#include "mutation.h"

#include "json/parse.h"

enum {
    ROOM_TO_GROW = 64,
    MOST_REPEATS = 70, /* Past the 64 that many lists end at. */
};

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static void gather_words(json_t *value, json_t *words)
{
    if (json_is_string(value)) {
        json_array_append(words, value);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        gather_words(json_array_get(value, i), words);
    }
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        json_array_append_new(words, json_string(key));
        gather_words(member, words);
    }
}

static json_t *pick_child(json_t *value, Random *random)
{
    if (json_object_size(value) > 0) {
        return json_object_get(value, pick_key(value, random));
    }
    int count = (int)json_array_size(value);
    return count > 0 ? json_array_get(value, random_below(random, count)) : NULL;
}

/* Walks down at random, so that a long list gets no more attention than a short one. */
static json_t *pick_container(json_t *value, Random *random)
{
    for (int tries = 3; tries > 0; tries--) {
        json_t *child = pick_child(value, random);
        if ((json_is_object(child) || json_is_array(child)) && random_chance(random, 0.7f)) {
            return pick_container(child, random);
        }
    }
    return value;
}

static json_t *vary(const json_t *value, Inventor *inventor)
{
    static const double factors[] = {-1, 0, 1e-3, 0.5, 2, 10, 1e3};
    Random *random = inventor->random;
    if (random_chance(random, 0.15f)) {
        return invent_value(inventor);
    }
    if (json_is_number(value)) {
        double number = json_number_value(value) * factors[random_below(random, COUNT_OF(factors))];
        number += random_below(random, 3) - 1;
        return fabs(number) < 1e15 && random_chance(random, 0.5f) ? json_real(number)
                                                                  : invent_number(inventor);
    }
    if (json_is_string(value)) {
        return json_string(invent_word(inventor));
    }
    return json_boolean(json_is_false(value));
}

static void mutate_array(json_t *array, Inventor *inventor)
{
    Random *random = inventor->random;
    int count = (int)json_array_size(array);
    if (count == 0) {
        json_array_append_new(array, invent_value(inventor));
        return;
    }
    int place = random_below(random, count);
    json_t *item = json_array_get(array, place);
    int choice = random_below(random, 4);
    if (choice == 0) {
        json_array_remove(array, place);
    } else if (choice == 1) {
        int copies = random_chance(random, 0.1f) ? random_below(random, MOST_REPEATS) : 1;
        for (; copies > 0; copies--) {
            json_array_insert_new(array, random_below(random, count + 1), json_deep_copy(item));
        }
    } else {
        json_array_set_new(array, place, vary(item, inventor));
    }
}

static void mutate_object(json_t *object, Inventor *inventor)
{
    int choice = random_below(inventor->random, 8);
    if (choice < 4 || json_object_size(object) == 0) {
        invent_member(inventor, object);
        return;
    }
    const char *key = pick_key(object, inventor->random);
    json_t *member = json_object_get(object, key);
    if (choice == 4) {
        json_object_del(object, key);
    } else if (choice == 5) {
        json_object_set_new(object, invent_word(inventor), json_deep_copy(member));
    } else {
        json_object_set_new(object, key, vary(member, inventor));
    }
}

/* False when the part is no array or object. */
static bool mutate_json(const FuzzInput *input, int part, Random *random, Buffer *out)
{
    Fault unwanted;
    json_t *document = json_parse(input->parts[part], JSON_DEFAULT_DEPTH, &unwanted);
    bool has_members = json_is_object(document) || json_is_array(document);
    if (has_members) {
        Inventor inventor = {random, json_array()};
        gather_words(document, inventor.words);
        /* The first part makes what the others refer to. */
        json_t *first =
            part > 0 ? json_parse(input->parts[0], JSON_DEFAULT_DEPTH, &unwanted) : NULL;
        gather_words(first, inventor.words);
        json_t *container = pick_container(document, random);
        (json_is_array(container) ? mutate_array : mutate_object)(container, &inventor);
        json_write_value(&(JsonWriter){.buffer = out}, NULL, document);
        json_decref(first);
        json_decref(inventor.words);
    }
    json_decref(document);
    return has_members;
}

static void mutate_bytes(Bytes bytes, Buffer *out)
{
    buffer_append(out, bytes.data, bytes.size);
    buffer_reserve(out, ROOM_TO_GROW);
    out->size = LLVMFuzzerMutate(out->data, out->size, out->size + ROOM_TO_GROW);
}

void mutate_input(FuzzInput input, Random *random, Buffer *out)
{
    Buffer changed = {0};
    int part = random_chance(random, 0.25f) ? 0 : random_below(random, input.count);
    int choice = part > 0 ? random_below(random, 16) : -1;
    size_t following = sizeof(Bytes) * (size_t)(input.count - part - 1);
    if (choice == 0) {
        memmove(input.parts + part, input.parts + part + 1, following);
        input.count--;
    } else if (choice == 1 && input.count < MAX_PARTS) {
        Bytes repeated = input.parts[random_below(random, input.count)];
        memmove(input.parts + part + 1, input.parts + part, following + sizeof(Bytes));
        input.parts[part] = repeated;
        input.count++;
    } else {
        if (random_chance(random, 0.1f) || !mutate_json(&input, part, random, &changed)) {
            mutate_bytes(input.parts[part], &changed);
        }
        input.parts[part] = buffer_bytes(&changed);
    }
    input_join(&input, out);
    buffer_free(&changed);
}
