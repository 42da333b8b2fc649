/* The scenarios of `fracas load`. */
#include "../../services/cli/load/scenario.h"
#include "fuzz.h"

extern const EmbeddedFolder scenario_files;

static bool read_scenario(Trial *trial)
{
    const json_t *document = trial_document(trial, 0);
    Scenario *scenario = REGION_NEW(&trial->region, Scenario);
    if (!document ||
        !trial_accepts(trial, scenario_read(document, scenario, &trial->region, &trial->fault))) {
        return false;
    }
    scenario_resize(scenario, 2, 10);
    return true;
}

static void sow_scenarios(Seeds *seeds)
{
    for (size_t i = 0; i < scenario_files.count; i++) {
        if (strstr(scenario_files.files[i].path, ".json")) {
            seed_bytes(seeds, bytes_of(scenario_files.files[i].data));
            seed_finish(seeds);
        }
    }
}

const Reader load_readers[] = {
    {"scenario", read_scenario, sow_scenarios},
    {0},
};
