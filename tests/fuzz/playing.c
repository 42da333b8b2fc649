#include "playing.h"

#include "content/deal.h"
#include "content/verify.h"
#include "support/quotes.h"
#include "wire/frame.h"
#include "json/frame.h"

const char small_level[] =
    "{'name': 'small', 'size': [10, 8], 'entities': ["
    " {'kind': 'spawn', 'position': [-2, 0], 'base': 0},"
    " {'kind': 'spawn', 'position': [2, 0], 'base': 1},"
    " {'kind': 'wall', 'position': [3, -3], 'size': [1, 0.4], 'spin': 45},"
    " {'kind': 'wall', 'position': [-4, 3], 'points': [[-1, 1], [0, -1], [1, 1]]},"
    " {'kind': 'site', 'name': 'A', 'tags': ['domination', 'pig'], 'position': [0, 0], 'radius': "
    "2},"
    " {'kind': 'site', 'tags': ['push', 'tug', 'race'], 'position': [-2, 2], 'radius': 1,"
    "  'base': 0, 'order': 0},"
    " {'kind': 'site', 'tags': ['push', 'tug', 'race'], 'position': [2, 2], 'radius': 1,"
    "  'base': 1, 'order': 1},"
    " {'kind': 'pickup', 'name': 'heal', 'position': [0, 1]}]}";

static const Content *find_content(const void *content, ContentKind kind, const char *name,
                                   Region *region, Fault *fault)
{
    if (content && strcmp(name, FUZZED) == 0) {
        return content;
    }
    if (kind != CONTENT_LEVEL || strcmp(name, "small") != 0) {
        return catalog_find(builtin_catalog, kind, name, region, fault);
    }
    json_t *document = json_loads(with_double_quotes(region_text(region, small_level)), 0, NULL);
    const Content *level = catalog_read(kind, name, document, region, fault);
    json_decref(document);
    return level;
}

bool playing_build(Trial *trial, const json_t *document, const Content *content,
                   MatchRequest *request, MatchSetup *setup)
{
    Catalog catalog = {find_content, content};
    Region *region = &trial->region;
    Fault *fault = &trial->fault;
    Deal deal = {0};
    json_t *dealt = deal_rounds(document, catalog, 1, region, &deal, fault);
    bool is_built = dealt && match_request_read(dealt, 1, region, request, fault) &&
                    setup_build(request, catalog, region, setup, fault);
    if (dealt && !is_built) {
        deal_explain(&deal, fault);
    }
    json_decref(dealt);
    return trial_accepts(trial, is_built);
}

Hosted *playing_host_duel(Region *region)
{
    MatchSetup *setup = REGION_ARRAY(region, MatchSetup, 1);
    Fault fault;
    REQUIRE(
        setup_from_request("{\"teams\": [{\"bots\": 1}, {\"bots\": 1}]}", region, setup, &fault));
    return hosted_create(&setup->config);
}

void playing_check_json_frame(Trial *trial, const Snapshot *baseline, const Snapshot *snapshot)
{
    json_frame_encode(baseline, snapshot, trial_writer(trial)->buffer);
    /* A stranger's schema may use a name twice, which json_parse would refuse. */
    json_t *form = json_loadb((const char *)trial->output.data, trial->output.size, 0, NULL);
    REQUIRE(json_is_object(form));
    json_decref(form);
}

void playing_check_frame(Trial *trial, const Snapshot *snapshot)
{
    Buffer keyframe = {0};
    FrameDecoder decoder = {0};
    frame_encode(NULL, snapshot, &keyframe);
    REQUIRE(frame_decode(&decoder, buffer_bytes(&keyframe)));
    REQUIRE(decoder.current->tick == snapshot->tick);
    for (int table = 0; table < snapshot->schema->table_count; table++) {
        REQUIRE(bytes_equal(buffer_bytes(&decoder.current->rows[table]),
                            buffer_bytes(&snapshot->rows[table])));
    }
    playing_check_json_frame(trial, NULL, snapshot);
    frame_decoder_free(&decoder);
    buffer_free(&keyframe);
}

static void check_replay(Trial *trial, const MatchSetup *setup, const Hosted *hosted)
{
    Buffer file = {0};
    Verification verification;
    setup_write(setup, trial_writer(trial)->buffer);
    replay_write(hosted, buffer_bytes(&trial->output), &file);
    REQUIRE_READ(trial, verify_replay_file(buffer_bytes(&file), &verification, &trial->fault));
    REQUIRE(!verification.verdict.problem);
    buffer_free(&file);
}

static void give_unless_refused(Trial *trial, Hosted *hosted, CommandKind kind)
{
    trial_accepts(trial, hosted_command(hosted, (Command){kind}, &trial->fault));
}

void playing_check(Trial *trial, const MatchSetup *setup, Tick ticks)
{
    Hosted *hosted = hosted_create(&setup->config);
    give_unless_refused(trial, hosted, COMMAND_START);
    while (hosted->tick < ticks && !hosted_is_over(hosted)) {
        hosted_step(hosted);
    }
    playing_check_frame(trial, hosted->film.latest);
    give_unless_refused(trial, hosted, COMMAND_ABORT);

    FrameDecoder decoder = {0};
    Bytes frames = buffer_bytes(&hosted->frames);
    for (Bytes frame; reel_take_frame(&frames, &frame);) {
        REQUIRE(frame_decode(&decoder, frame));
    }
    frame_decoder_free(&decoder);
    check_replay(trial, setup, hosted);
    hosted_destroy(hosted);
}
