#include "content/position_query.h"

#include <float.h>
#include <stdlib.h>

#include "base/angle.h"
#include "json/names.h"

#define COORDINATES RANGE(-1e6, 1e6)

/* ---- Reading ---- */

typedef struct {
    Generator generator;
    bool has_centre;
    bool has_points;
    float inner_radius;
    bool has_inner_radius;
    Vec2 direction;
} GeneratorDocument;

static const char *const generator_names[GENERATOR_TYPE_COUNT] = {
    [GENERATOR_GRID] = "grid",
    [GENERATOR_RING] = "ring",
    [GENERATOR_CONE] = "cone",
    [GENERATOR_GIVEN] = "given",
};

static bool complete_generator(void *object, Region *region, Fault *fault)
{
    (void)region;
    GeneratorDocument *read = object;
    Generator *generator = &read->generator;
    if ((generator->type == GENERATOR_GIVEN) != read->has_points) {
        return fault_set(fault, "/points",
                         "\"points\" goes with the type \"given\", and with no other.");
    }
    if (read->inner_radius > generator->radii[1]) {
        return fault_set(fault, "/inner_radius", "It is greater than \"radius\".");
    }
    if (read->has_inner_radius && read->inner_radius < generator->radii[1] &&
        generator->rings == 1) {
        return fault_set(fault, "/inner_radius",
                         "It needs a ring or a cone of 2 \"rings\" or more.");
    }
    generator->radii[0] =
        read->has_inner_radius ? read->inner_radius : generator->radii[1] / (float)generator->rings;
    generator->size = generator->size.x > 0
                          ? generator->size
                          : (Vec2){2 * generator->radii[1], 2 * generator->radii[1]};
    generator->angle = angle_of_vector(read->direction);
    generator->arc *= RADIANS_PER_DEGREE;
    int64_t count = generator_count(generator);
    return count <= MAX_QUERY_POINTS ||
           fault_set(fault, "", "That makes %lld points, and the limit is %d.", (long long)count,
                     MAX_QUERY_POINTS);
}

static const JsonField generator_fields[] = {
    FIELD_ENUM(GeneratorDocument, generator.type, generator_names, REQUIRED),
    FIELD_VEC2(GeneratorDocument, generator.centre, KEY("center"), COORDINATES,
               GIVEN(GeneratorDocument, has_centre)),
    FIELD_VEC2(GeneratorDocument, generator.size, RANGE(0.001, 1e6)),
    FIELD_FLOAT(GeneratorDocument, generator.spacing, RANGE(0.001, 1e6), DEFAULT(1)),
    FIELD_FLOAT(GeneratorDocument, generator.radii[1], KEY("radius"), RANGE(0.001, 1e6),
                DEFAULT(8)),
    FIELD_FLOAT(GeneratorDocument, inner_radius, RANGE(0, 1e6),
                GIVEN(GeneratorDocument, has_inner_radius)),
    FIELD_INT(GeneratorDocument, generator.rings, RANGE(1, MAX_QUERY_POINTS), DEFAULT(1)),
    FIELD_INT(GeneratorDocument, generator.spokes, RANGE(1, MAX_QUERY_POINTS), DEFAULT(16)),
    FIELD_VEC2(GeneratorDocument, direction, COORDINATES),
    FIELD_FLOAT(GeneratorDocument, generator.arc, RANGE(0, 360), DEFAULT(90)),
    FIELD_ARRAY(GeneratorDocument, generator.points, generator.point_count, ITEM_VEC2(COORDINATES),
                COUNT(0, MAX_QUERY_POINTS), GIVEN(GeneratorDocument, has_points)),
};
static const JsonShape generator_shape =
    SHAPE(GeneratorDocument, generator_fields, .check = complete_generator);

typedef enum {
    PREFER_USUAL,
    PREFER_LOW,
    PREFER_HIGH,
} Preference;

static const char *const preference_names[] = {[PREFER_LOW] = "low", [PREFER_HIGH] = "high"};

typedef struct {
    const char *type;
    Factor factor;
    Preference preference;
    bool has_points;
    const json_t *zones;
} FactorDocument;

static const JsonField factor_fields[] = {
    FIELD_NAME(FactorDocument, type, REQUIRED),
    FIELD_FLOAT(FactorDocument, factor.weight, RANGE(0, 1e6), DEFAULT(1)),
    FIELD_ENUM(FactorDocument, preference, preference_names, KEY("prefer")),
    FIELD_FLOAT(FactorDocument, factor.ideal, COORDINATES, GIVEN(FactorDocument, factor.has_ideal)),
    FIELD_TUPLE(FactorDocument, factor.range, ITEM_FLOAT(COORDINATES),
                GIVEN(FactorDocument, factor.has_range)),
    FIELD_FLOAT(FactorDocument, factor.min, DEFAULT(-FLT_MAX)),
    FIELD_FLOAT(FactorDocument, factor.max, DEFAULT(FLT_MAX)),
    FIELD_ARRAY(FactorDocument, factor.points, factor.point_count, ITEM_VEC2(COORDINATES),
                COUNT(0, MAX_FACTOR_POINTS), GIVEN(FactorDocument, has_points)),
    FIELD_VEC2(FactorDocument, factor.direction, COORDINATES),
    FIELD_FLOAT(FactorDocument, factor.radius, RANGE(0.001, 1e6), DEFAULT(3)),
    FIELD_FLOAT(FactorDocument, factor.seconds, RANGE(0.001, 1e6), DEFAULT(3)),
    FIELD_FLOAT(FactorDocument, factor.held_seconds, RANGE(0, 1e9)),
    FIELD_RAW(FactorDocument, zones),
};
static const JsonShape factor_shape = SHAPE(FactorDocument, factor_fields);

typedef struct {
    const json_t *map;
    Vec2 agent;
    GeneratorDocument generator;
    FactorDocument factors[MAX_FACTORS];
    int factor_count;
    int count;
    bool shows_all;
} QueryDocument;

static const JsonField query_fields[] = {
    FIELD_RAW(QueryDocument, map),
    FIELD_VEC2(QueryDocument, agent, COORDINATES),
    FIELD_OBJECT(QueryDocument, generator, &generator_shape, REQUIRED),
    FIELD_ARRAY(QueryDocument, factors, factor_count, ITEM_OBJECT(FactorDocument, &factor_shape),
                COUNT(0, MAX_FACTORS)),
    FIELD_INT(QueryDocument, count, RANGE(1, MAX_QUERY_POINTS), DEFAULT(5)),
    FIELD_BOOL(QueryDocument, shows_all, KEY("show_all")),
};
static const JsonShape query_shape = SHAPE(QueryDocument, query_fields);

static bool needs_map(FactorType type)
{
    return type == FACTOR_LINE_OF_SIGHT || type == FACTOR_COVER || type == FACTOR_PATH_LENGTH ||
           type == FACTOR_ZONE;
}

static bool check_factor(const FactorDocument *read, const Map *map, Fault *fault)
{
    const Factor *factor = &read->factor;
    FactorType type = factor->type;
    const char *name = factor_kinds[type].name;
    if (needs_map(type) && !map) {
        return fault_set(fault, "/type", "The factor %s needs the query to have a \"map\".", name);
    }
    if (!read->has_points && (type == FACTOR_LINE_OF_SIGHT || type == FACTOR_COVER ||
                              type == FACTOR_FRIEND_PROXIMITY || type == FACTOR_HYSTERESIS)) {
        return fault_set(fault, "/points", "The factor %s needs \"points\", which may be empty.",
                         name);
    }
    if (type == FACTOR_DIRECTION && factor->direction.x == 0 && factor->direction.y == 0) {
        return fault_set(fault, "/direction",
                         "The factor direction needs a \"direction\" other than [0, 0].");
    }
    if (type == FACTOR_ZONE && !read->zones) {
        return fault_set(fault, "/zones", "The factor zone needs \"zones\".");
    }
    if (factor->has_ideal && read->preference) {
        return fault_set(fault, "/prefer", "Give \"prefer\" or \"ideal\", not both.");
    }
    if (factor->min > factor->max) {
        return fault_set(fault, "/min", "It is greater than \"max\".");
    }
    return !factor->has_range || factor->range[0] < factor->range[1] ||
           fault_set(fault, "/range", "The lower end comes first.");
}

static bool check_no_stray_member(const json_t *value, FactorType type, Fault *fault)
{
    const struct {
        const char *name;
        Mask users;
    } members[] = {
        {"points", ~(mask_of(FACTOR_PATH_LENGTH) | mask_of(FACTOR_ZONE))},
        {"direction", mask_of(FACTOR_DIRECTION)},
        {"radius",
         mask_of(FACTOR_COVER) | mask_of(FACTOR_FRIEND_PROXIMITY) | mask_of(FACTOR_HYSTERESIS)},
        {"seconds", mask_of(FACTOR_HYSTERESIS)},
        {"held_seconds", mask_of(FACTOR_HYSTERESIS)},
        {"zones", mask_of(FACTOR_PATH_LENGTH) | mask_of(FACTOR_ZONE)},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (json_given(value, members[i].name) && !mask_has(members[i].users, type)) {
            fault_set(fault, "", "The factor %s takes no \"%s\". It measures this: %s",
                      factor_kinds[type].name, members[i].name, factor_kinds[type].help);
            return fault_within_key(fault, members[i].name);
        }
    }
    return true;
}

static bool complete_factor(FactorDocument *read, const json_t *value, const Query *query,
                            const Map *map, Region *region, Fault *fault)
{
    Factor *factor = &read->factor;
    int type = json_find_name(NAME_LIST_OF(factor_kinds, FACTOR_TYPE_COUNT, name), read->type,
                              "factor", fault);
    if (type < 0) {
        return fault_within(fault, "/type");
    }
    factor->type = (FactorType)type;
    factor->prefers_low =
        read->preference ? read->preference == PREFER_LOW : factor_kinds[type].prefers_low;
    if (!check_factor(read, map, fault) || !check_no_stray_member(value, factor->type, fault)) {
        return false;
    }
    if (map && !map_read_zone_set(map, read->zones, &factor->zones, fault)) {
        return fault_within(fault, "/zones");
    }
    if (map && type == FACTOR_PATH_LENGTH) {
        factor->ways = zones_measure_ways(&map->zones, factor->zones, query->agent, region);
    }
    return true;
}

static bool check_sight_tests(const Query *query, const Map *map, Fault *fault)
{
    int64_t looked_at = 0;
    for (const Factor *factor = query->factors; factor < query->factors + query->factor_count;
         factor++) {
        bool looks = factor->type == FACTOR_LINE_OF_SIGHT || factor->type == FACTOR_COVER;
        looked_at += looks ? factor->point_count : 0;
    }
    int64_t tests = generator_count(&query->generator) * looked_at * map->obstacle_count;
    return tests <= MAX_SIGHT_TESTS ||
           fault_set(fault, "/generator",
                     "Its points, times the %lld that they look at, times %d obstacles, make %lld "
                     "tests of sight, and the limit is %d.",
                     (long long)looked_at, map->obstacle_count, (long long)tests, MAX_SIGHT_TESTS);
}

/* ---- Writing ---- */

static int compare_candidates(const void *left, const void *right)
{
    const Candidate *a = *(const Candidate *const *)left;
    const Candidate *b = *(const Candidate *const *)right;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a < b ? -1 : a > b;
}

static void write_best(JsonWriter *writer, const Query *query, const Candidate *candidate)
{
    json_begin_object(writer, NULL);
    json_write_vec2(writer, "position", candidate->position);
    json_write_float(writer, "score", candidate->score);
    json_begin_array(writer, "factors");
    for (int i = 0; i < query->factor_count; i++) {
        json_begin_object(writer, NULL);
        json_write_text(writer, "type", factor_kinds[query->factors[i].type].name);
        json_write_float(writer, "value", candidate->values[i]);
        json_write_float(writer, "share", candidate->shares[i]);
        json_end_object(writer);
    }
    json_end_array(writer);
    json_end_object(writer);
}

static void write_all(JsonWriter *writer, const Candidate *candidates, int count)
{
    json_begin_array(writer, "all");
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        json_begin_object(writer, NULL);
        json_write_vec2(writer, "position", candidate->position);
        if (candidate->verdict == CANDIDATE_KEPT) {
            json_write_float(writer, "score", candidate->score);
        } else if (candidate->verdict == CANDIDATE_BLOCKED) {
            json_write_bool(writer, "blocked", true);
        } else {
            json_write_int(writer, "dropped_by", candidate->verdict);
        }
        json_end_object(writer);
    }
    json_end_array(writer);
}

static void write_reply(JsonWriter *writer, const Query *query, const QueryDocument *read,
                        Region *region)
{
    int count = (int)generator_count(&query->generator);
    Candidate *candidates = REGION_ARRAY(region, Candidate, count);
    query_run(query, candidates);

    const Candidate **kept = REGION_ARRAY(region, const Candidate *, count);
    int kept_count = 0;
    int dropped[MAX_FACTORS] = {0};
    int blocked = 0;
    for (const Candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->verdict == CANDIDATE_KEPT) {
            kept[kept_count++] = candidate;
        } else {
            ++*(candidate->verdict == CANDIDATE_BLOCKED ? &blocked : &dropped[candidate->verdict]);
        }
    }
    qsort(kept, kept_count, sizeof *kept, compare_candidates);

    json_begin_object(writer, NULL);
    json_begin_array(writer, "points");
    for (int i = 0; i < min_int(kept_count, read->count); i++) {
        write_best(writer, query, kept[i]);
    }
    json_end_array(writer);
    json_write_int(writer, "generated", count);
    json_write_int(writer, "blocked", blocked);
    json_begin_array(writer, "dropped");
    for (int i = 0; i < query->factor_count; i++) {
        json_write_int(writer, NULL, dropped[i]);
    }
    json_end_array(writer);
    if (read->shows_all) {
        write_all(writer, candidates, count);
    }
    json_end_object(writer);
}

bool position_query_answer(const json_t *document, const Map *map, Region *region,
                           JsonWriter *writer, Fault *fault)
{
    QueryDocument read = {0};
    if (!json_decode(&query_shape, document, &read, region, fault)) {
        return false;
    }
    Factor factors[MAX_FACTORS];
    Query query = {
        .agent = read.agent,
        .agent_radius = map ? map->agent_radius : 0,
        .space = map ? map->space : NULL,
        .zones = map ? &map->zones : NULL,
        .generator = read.generator.generator,
        .factors = factors,
        .factor_count = read.factor_count,
    };
    query.generator.centre = read.generator.has_centre ? query.generator.centre : read.agent;
    for (int i = 0; i < read.factor_count; i++) {
        const json_t *value = json_array_get(json_object_get(document, "factors"), (size_t)i);
        if (!complete_factor(&read.factors[i], value, &query, map, region, fault)) {
            return fault_within(fault, "/factors/%d", i);
        }
        factors[i] = read.factors[i].factor;
    }
    if (map && !check_sight_tests(&query, map, fault)) {
        return false;
    }
    write_reply(writer, &query, &read, region);
    return true;
}

void position_query_write_factor_kind(JsonWriter *writer, FactorType type)
{
    json_begin_object(writer, NULL);
    json_write_text(writer, "name", factor_kinds[type].name);
    json_write_text(writer, "help", factor_kinds[type].help);
    json_write_text(writer, "prefer",
                    preference_names[factor_kinds[type].prefers_low ? PREFER_LOW : PREFER_HIGH]);
    json_write_bool(writer, "needs_map", needs_map(type));
    json_end_object(writer);
}
