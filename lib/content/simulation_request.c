#include "content/simulation.h"

#include "json/fields.h"

static const float USUAL_HIT_CHANCE = 0.8f;

static const JsonField chance_item = ITEM_FLOAT(RANGE(0, 1));

typedef struct {
    float columns[REGIONS_ACROSS];
} ChanceRow;

typedef struct {
    ChanceRow rows[REGIONS_ACROSS];
} ChanceGrid;

static const JsonField grid_field =
    FIELD_TUPLE(ChanceGrid, rows, FIELD_TUPLE(ChanceRow, columns, ITEM_FLOAT(RANGE(0, 1))));

static void fill_chances(float chances[REGIONS], float chance)
{
    for (int region = 0; region < REGIONS; region++) {
        chances[region] = chance;
    }
}

static bool decode_chances(const json_t *value, void *member, Region *region, Fault *fault)
{
    float *chances = member;
    if (json_is_number(value)) {
        bool decoded = json_decode_field(&chance_item, value, chances, region, fault);
        fill_chances(chances, chances[0]);
        return decoded;
    }
    if (!json_is_array(value)) {
        return json_wrong_type(value, "a number, or five rows of five", fault);
    }
    ChanceGrid grid = {0};
    bool decoded = json_decode_field(&grid_field, value, &grid, region, fault);
    for (int i = 0; i < REGIONS; i++) {
        chances[i] = grid.rows[i / REGIONS_ACROSS].columns[i % REGIONS_ACROSS];
    }
    return decoded;
}

static const JsonCodec chances_codec = {.decode = decode_chances};

static const JsonField filter_fields[] = {
    FIELD_INT(RegionFilter, row, RANGE(0, REGIONS_ACROSS - 1), DEFAULT(ANY_LINE)),
    FIELD_INT(RegionFilter, column, RANGE(0, REGIONS_ACROSS - 1), DEFAULT(ANY_LINE)),
};
static const JsonShape filter_shape = SHAPE(RegionFilter, filter_fields);

static const JsonField weakness_fields[] = {
    FIELD_OBJECT(Weakness, from, &filter_shape),
    FIELD_OBJECT(Weakness, to, &filter_shape),
    FIELD_FLOAT(Weakness, hit_chance, RANGE(0, 1), REQUIRED),
};
static const JsonShape weakness_shape = SHAPE(Weakness, weakness_fields);

static const JsonField player_fields[] = {
    FIELD_CUSTOM(PlayerSkill, hit_chance, &chances_codec),
    FIELD_ARRAY(PlayerSkill, weaknesses, weakness_count, ITEM_OBJECT(Weakness, &weakness_shape)),
    FIELD_FLOAT(PlayerSkill, reaction_time, RANGE(0, 5), DEFAULT(0.25)),
    FIELD_FLOAT(PlayerSkill, timing_error, RANGE(0, 1), DEFAULT(0.06)),
};
static const JsonShape player_shape = SHAPE(PlayerSkill, player_fields);

typedef struct {
    Simulation simulation;
    double *beats;
} Document;

static bool complete_beats(void *object, Region *region, Fault *fault)
{
    Document *document = object;
    Simulation *simulation = &document->simulation;
    if (!document->beats) {
        return true;
    }
    if (simulation->tempo > 0) {
        return fault_set(fault, "/tempo", "Give a tempo or beats, not both.");
    }
    Millis *beats = REGION_ARRAY(region, Millis, simulation->beat_count);
    for (int i = 0; i < simulation->beat_count; i++) {
        if (i > 0 && document->beats[i] < document->beats[i - 1]) {
            fault_set(fault, "", "Beats must be in order, and this is before the last.");
            return fault_within(fault, "/beats/%d", i);
        }
        beats[i] = millis_from_seconds(document->beats[i]);
    }
    simulation->beats = beats;
    return true;
}

static const JsonField document_fields[] = {
    FIELD_RAW(Document, simulation.mode),
    FIELD_UINT64(Document, simulation.seed, DEFAULT(1)),
    FIELD_DOUBLE(Document, simulation.seconds, RANGE(0.001, MODE_MAX_SECONDS)),
    FIELD_FLOAT(Document, simulation.tempo, RANGE(MODE_LEAST_TEMPO, MODE_MOST_TEMPO)),
    FIELD_ARRAY(Document, beats, simulation.beat_count, ITEM_DOUBLE(RANGE(0, MODE_MAX_SECONDS)),
                COUNT(1, 10 * MODE_MAX_SECONDS)),
    FIELD_BOOL(Document, simulation.learning),
    FIELD_BOOL(Document, simulation.lists_events, KEY("events")),
    FIELD_OBJECT(Document, simulation.player, &player_shape),
};
static const JsonShape document_shape = SHAPE(Document, document_fields, .check = complete_beats);

bool simulation_read(const json_t *document, Region *region, Simulation *simulation, Fault *fault)
{
    Document read = {0};
    fill_chances(read.simulation.player.hit_chance, USUAL_HIT_CHANCE);
    bool decoded = json_decode(&document_shape, document, &read, region, fault);
    *simulation = read.simulation;
    return decoded;
}
