#include "content/entry.h"

#include "content/match_request.h"
#include "json/fields.h"

static const JsonField level_fields[] = {
    FIELD_TEXT(Level, name),  FIELD_TEXT(Level, title), FIELD_TEXT(Level, description),
    FIELD_TEXT(Level, theme), FIELD_VEC2(Level, size),
};
static const JsonShape level_shape = SHAPE(Level, level_fields);

static const JsonField playlist_fields[] = {
    FIELD_TEXT(Playlist, description, OR_NULL),
    FIELD_BOOL(Playlist, shuffle),
    FIELD_INT(Playlist, count),
    FIELD_FLAGS(Playlist, sources, match_source_names),
};
static const JsonShape playlist_shape = SHAPE(Playlist, playlist_fields);

static void write_fitting_types(JsonWriter *writer, const Level *level)
{
    json_begin_array(writer, "round_types");
    for (int i = 0; i < round_type_count; i++) {
        Fault misfit;
        if (round_type_check_level(round_types[i], level, &misfit)) {
            json_write_text(writer, NULL, round_types[i]->name);
        }
    }
    json_end_array(writer);
}

static void write_played_types(JsonWriter *writer, const Playlist *playlist)
{
    json_begin_array(writer, "round_types");
    for (int i = 0; i < playlist->round_count; i++) {
        json_write_text(writer, NULL, playlist->rounds[i].type->name);
    }
    json_end_array(writer);
}

static void begin_entry(JsonWriter *writer, ContentKind kind, const Content *content)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "id", content->name);
    json_write_bool(writer, "builtin", catalog_find_builtin(kind, content->name) == content);
    /* A level's name is a part of its document. */
    if (kind == CONTENT_LEVEL) {
        write_fitting_types(writer, &content->level);
    } else {
        json_write_text(writer, "name", content->name);
    }
}

void entry_write_summary(JsonWriter *writer, ContentKind kind, const Content *content)
{
    begin_entry(writer, kind, content);
    if (kind == CONTENT_LEVEL) {
        json_encode_members(writer, &level_shape, &content->level);
    } else if (kind == CONTENT_PLAYLIST) {
        json_encode_members(writer, &playlist_shape, &content->playlist);
        write_played_types(writer, &content->playlist);
    } else {
        json_write_text(writer, "description", content->kit.description);
    }
    json_end_object(writer);
}

/* Every document is compact and has members, so they are all that lies between its braces. */
void entry_write(JsonWriter *writer, ContentKind kind, const Content *content)
{
    begin_entry(writer, kind, content);
    json_write_raw(writer, NULL, (Bytes){content->document.data + 1, content->document.size - 2});
    json_end_object(writer);
}

const Content *entry_read(ContentKind kind, const char *name, const json_t *entry, Region *region,
                          Fault *fault)
{
    json_t *document = json_copy((json_t *)entry);
    json_object_del(document, "id");
    json_object_del(document, "builtin");
    if (kind == CONTENT_LEVEL) {
        json_object_del(document, "round_types");
        json_object_set_new(document, "name", json_string(name));
    } else {
        json_object_del(document, "name");
    }
    const Content *content = catalog_read(kind, name, document, region, fault);
    json_decref(document);
    return content;
}
