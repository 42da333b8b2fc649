/* The fields of a scenario. */
#include "scenario.h"

#include "scenario_links.h"
#include "server/options.h"
#include "json/version.h"

enum {
    SCENARIO_VERSION = 1
};

const char *const job_type_names[JOB_TYPE_COUNT] = {
    "requests", "plans", "matches", "spectators", "players", "trainees",
};

const Measures job_type_measures[JOB_TYPE_COUNT] = {
    [JOB_REQUESTS] = MEASURES_REQUESTS | MEASURES_LATENCY,
    [JOB_PLANS] = MEASURES_REQUESTS | MEASURES_LATENCY,
    [JOB_MATCHES] = MEASURES_MEMBERS,
    [JOB_SPECTATORS] = MEASURES_MEMBERS | MEASURES_FRAMES | MEASURES_STREAM,
    [JOB_PLAYERS] = MEASURES_MEMBERS | MEASURES_FRAMES | MEASURES_LATENCY | MEASURES_SEATS,
    [JOB_TRAINEES] = MEASURES_MEMBERS | MEASURES_FRAMES | MEASURES_LATENCY | MEASURES_STREAM,
};

/* ---- Thresholds ---- */

static bool check_bounds(void *object, Region *region, Fault *fault)
{
    (void)region;
    const Threshold *threshold = object;
    if (threshold->has_least && threshold->has_most && threshold->at_least > threshold->at_most) {
        return fault_set(fault, "", "This can never hold, since at_least is above at_most.");
    }
    return threshold->has_least || threshold->has_most ||
           fault_set(fault, "", "Give \"at_least\", \"at_most\" or both.");
}

static const JsonField threshold_fields[] = {
    FIELD_DOUBLE(Threshold, at_least, GIVEN(Threshold, has_least)),
    FIELD_DOUBLE(Threshold, at_most, GIVEN(Threshold, has_most)),
};
static const JsonShape threshold_shape = SHAPE(Threshold, threshold_fields, .check = check_bounds);

/* NOLINTBEGIN(bugprone-macro-parentheses): a member cannot stand in brackets. */
#define FIELD_THRESHOLDS(Type, member, key)                                                        \
    FIELD_MAP(Type, member.items, member.count, figure, ITEM_OBJECT(Threshold, &threshold_shape),  \
              KEY(key), COUNT(0, MAX_FIGURES))
/* NOLINTEND(bugprone-macro-parentheses) */

/* ---- Calls ---- */

static const char *const methods[] = {"GET", "POST", "PUT", "PATCH", "DELETE"};
static const char *const outcomes[] = {"found", "satisfied", "unreachable", "budget_exceeded"};

static const JsonField as_method = ITEM_ENUM(int, methods);
static const JsonField as_outcome = ITEM_ENUM(int, outcomes);

static bool decode_choice(const JsonField *field, const json_t *value, const char **name,
                          Region *region, Fault *fault)
{
    int choice = 0;
    bool is_known = json_decode_field(field, value, &choice, region, fault);
    *name = field->names[choice];
    return is_known;
}

static bool decode_method(const json_t *value, void *member, Region *region, Fault *fault)
{
    return decode_choice(&as_method, value, member, region, fault);
}

static bool decode_outcome(const json_t *value, void *member, Region *region, Fault *fault)
{
    return decode_choice(&as_outcome, value, member, region, fault);
}

static const JsonCodec method_codec = {decode_method};
static const JsonCodec outcome_codec = {decode_outcome};

static bool complete_call(void *object, Region *region, Fault *fault)
{
    CallScript *call = object;
    call->method = call->method ? call->method : call->body ? "POST" : "GET";
    if (!call->name) {
        call->name = region_format(region, "%s %s", call->method, call->path);
    }
    return !call->body || strcmp(call->method, "GET") != 0 ||
           fault_set(fault, "/body", "A GET has no body.");
}

static bool complete_plan(void *object, Region *region, Fault *fault)
{
    CallScript *call = object;
    call->service = SERVICE_AI;
    call->path = "/v1/plans";
    call->outcome = call->outcome ? call->outcome : outcomes[0];
    return complete_call(call, region, fault);
}

#define WEIGHT_FIELD FIELD_DOUBLE(CallScript, weight, ABOVE(0), AT_MOST(1e6), DEFAULT(1))
#define CALL_FIELDS                                                                                \
    FIELD_NAME(CallScript, name), FIELD_ENUM(CallScript, service, service_names),                  \
        FIELD_CUSTOM(CallScript, method, &method_codec), FIELD_TEXT(CallScript, path, REQUIRED),   \
        FIELD_RAW(CallScript, body), FIELD_TEXT(CallScript, token),                                \
        FIELD_ARRAY(CallScript, statuses, status_count, ITEM_INT(RANGE(200, 599)), KEY("expect"),  \
                    COUNT(1, 16))

static const JsonField weighted_call_fields[] = {CALL_FIELDS, WEIGHT_FIELD};
static const JsonField teardown_call_fields[] = {CALL_FIELDS};
static const JsonField setup_call_fields[] = {
    CALL_FIELDS,
    FIELD_MAP(CallScript, savings, saving_count, name, FIELD_NAME(Saving, member), KEY("save"),
              COUNT(0, MAX_SAVED)),
};
static const JsonField plan_fields[] = {
    FIELD_NAME(CallScript, name, REQUIRED),
    WEIGHT_FIELD,
    FIELD_RAW(CallScript, body, REQUIRED),
    FIELD_CUSTOM(CallScript, outcome, &outcome_codec),
};

static const JsonShape weighted_call_shape =
    SHAPE(CallScript, weighted_call_fields, .check = complete_call);
static const JsonShape setup_call_shape =
    SHAPE(CallScript, setup_call_fields, .check = complete_call);
static const JsonShape teardown_call_shape =
    SHAPE(CallScript, teardown_call_fields, .check = complete_call);
static const JsonShape plan_shape = SHAPE(CallScript, plan_fields, .check = complete_plan);

/* ---- Jobs ---- */

static const char *const arrival_names[] = {"even", "random"};
static const char *const form_names[] = {"binary", "json"};
static const char *const transport_names[] = {"websocket", "udp"};

#define TYPE_FIELD FIELD_ENUM(JobScript, type, job_type_names, REQUIRED)
#define JOB_FIELDS(level)                                                                          \
    TYPE_FIELD, FIELD_IDENTIFIER(JobScript, name),                                                 \
        FIELD_CUSTOM(JobScript, ramp, &ramp_codec, KEY(level), REQUIRED),                          \
        FIELD_THRESHOLDS(JobScript, thresholds, "thresholds")
#define RATE_FIELDS(list, shape)                                                                   \
    JOB_FIELDS("rate"), FIELD_ENUM(JobScript, is_random, arrival_names, KEY("arrivals")),          \
        FIELD_INT(JobScript, connections, RANGE(1, 4096), DEFAULT(64)),                            \
        FIELD_ARRAY(JobScript, calls, call_count, ITEM_OBJECT(CallScript, shape), KEY(list),       \
                    COUNT(1, MAX_CALLS), REQUIRED)
#define MEMBER_FIELDS JOB_FIELDS("count"), FIELD_DOUBLE(JobScript, stay_seconds, RANGE(0.1, 86400))

static const JsonField type_fields[] = {TYPE_FIELD};
static const JsonField requests_fields[] = {RATE_FIELDS("calls", &weighted_call_shape)};
static const JsonField plans_fields[] = {RATE_FIELDS("plans", &plan_shape)};
static const JsonField matches_fields[] = {MEMBER_FIELDS, FIELD_RAW(JobScript, call.body)};
static const JsonField trainees_fields[] = {MEMBER_FIELDS, FIELD_RAW(JobScript, call.body)};
static const JsonField spectators_fields[] = {
    MEMBER_FIELDS,
    FIELD_IDENTIFIER(JobScript, matches),
    FIELD_TEXT(JobScript, call.path),
    FIELD_ENUM(JobScript, call.service, service_names),
    FIELD_ENUM(JobScript, is_json, form_names, KEY("form")),
};
static const JsonField players_fields[] = {
    MEMBER_FIELDS,
    FIELD_IDENTIFIER(JobScript, matches),
    FIELD_IDENTIFIER(JobScript, queue),
    FIELD_ENUM(JobScript, uses_udp, transport_names, KEY("transport")),
};

static bool complete_creation(void *object, Region *region, Fault *fault)
{
    JobScript *job = object;
    job->call.service = job->type == JOB_MATCHES ? SERVICE_MATCH : SERVICE_TRAINER;
    job->call.method = "POST";
    job->call.path = job->type == JOB_MATCHES ? "/v1/matches" : "/v1/sessions";
    return complete_call(&job->call, region, fault);
}

static bool check_spectators(void *object, Region *region, Fault *fault)
{
    (void)region;
    const JobScript *job = object;
    if (job->matches && job->call.service != SERVICE_MATCH) {
        return fault_set(fault, "/service", "Matches are on the match service.");
    }
    return !job->matches != !job->call.path ||
           fault_set(fault, "",
                     "Give either \"matches\", the name of a job, or the \"path\" of a stream.");
}

static bool check_players(void *object, Region *region, Fault *fault)
{
    (void)region;
    const JobScript *job = object;
    return !job->matches != !job->queue ||
           fault_set(fault, "",
                     "Give either \"matches\", the name of a job, or the name of a \"queue\".");
}

static const JsonShape type_shape = SHAPE(JobScript, type_fields, .ignores_unknown = true);
static const JsonShape job_shapes[JOB_TYPE_COUNT] = {
    [JOB_REQUESTS] = SHAPE(JobScript, requests_fields),
    [JOB_PLANS] = SHAPE(JobScript, plans_fields),
    [JOB_MATCHES] = SHAPE(JobScript, matches_fields, .check = complete_creation),
    [JOB_SPECTATORS] = SHAPE(JobScript, spectators_fields, .check = check_spectators),
    [JOB_PLAYERS] = SHAPE(JobScript, players_fields, .check = check_players),
    [JOB_TRAINEES] = SHAPE(JobScript, trainees_fields, .check = complete_creation),
};

static bool decode_job(const json_t *value, void *member, Region *region, Fault *fault)
{
    JobScript *job = member;
    if (!json_decode(&type_shape, value, job, region, fault)) {
        return false;
    }
    job->name = job_type_names[job->type];
    return json_decode(&job_shapes[job->type], value, job, region, fault);
}

static const JsonCodec job_codec = {decode_job};

/* ---- The whole ---- */

typedef struct {
    Thresholds match;
    Thresholds ai;
    Thresholds trainer;
} ServiceThresholds;

static const JsonField service_fields[] = {
    FIELD_THRESHOLDS(ServiceThresholds, match, "match"),
    FIELD_THRESHOLDS(ServiceThresholds, ai, "ai"),
    FIELD_THRESHOLDS(ServiceThresholds, trainer, "trainer"),
};
static const JsonShape services_shape = SHAPE(ServiceThresholds, service_fields);

static bool decode_services(const json_t *value, void *member, Region *region, Fault *fault)
{
    Thresholds *thresholds = member;
    ServiceThresholds given = {0};
    bool is_read = json_decode(&services_shape, value, &given, region, fault);
    thresholds[SERVICE_MATCH] = given.match;
    thresholds[SERVICE_AI] = given.ai;
    thresholds[SERVICE_TRAINER] = given.trainer;
    return is_read;
}

static const JsonCodec services_codec = {decode_services};

static const JsonField scenario_fields[] = {
    FIELD_TEXT(Scenario, schema, KEY("$schema")),
    FIELD_INT(Scenario, version, RANGE(1, SCENARIO_VERSION), DEFAULT(1)),
    FIELD_NAME(Scenario, name, DEFAULT_TEXT("Load test")),
    FIELD_TEXT(Scenario, description, DEFAULT_TEXT("")),
    FIELD_DOUBLE(Scenario, seconds, RANGE(0.1, 86400), REQUIRED),
    FIELD_DOUBLE(Scenario, timeout_seconds, RANGE(0.1, 300), DEFAULT(10)),
    FIELD_DOUBLE(Scenario, settle_seconds, RANGE(0, 600), DEFAULT(30)),
    FIELD_UINT64(Scenario, seed, DEFAULT(1)),
    FIELD_ARRAY(Scenario, setup, setup_count, ITEM_OBJECT(CallScript, &setup_call_shape),
                COUNT(0, MAX_CALLS)),
    FIELD_ARRAY(Scenario, jobs, job_count, ITEM_CUSTOM(JobScript, &job_codec), COUNT(1, MAX_JOBS),
                REQUIRED),
    FIELD_ARRAY(Scenario, teardown, teardown_count, ITEM_OBJECT(CallScript, &teardown_call_shape),
                COUNT(0, MAX_CALLS)),
    FIELD_CUSTOM(Scenario, service_thresholds, &services_codec),
};
static const JsonShape scenario_shape = SHAPE(Scenario, scenario_fields);

bool scenario_read(const json_t *document, Scenario *scenario, Region *region, Fault *fault)
{
    return json_check_version(document, "scenario", SCENARIO_VERSION, fault) &&
           json_decode(&scenario_shape, document, scenario, region, fault) &&
           scenario_link(scenario, region, fault);
}

void scenario_resize(Scenario *scenario, double scale, double seconds)
{
    for (int i = 0; i < scenario->job_count; i++) {
        ramp_resize(&scenario->jobs[i].ramp, scale, seconds / scenario->seconds);
    }
    scenario->seconds = seconds;
}
