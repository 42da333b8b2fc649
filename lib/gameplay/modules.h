/* The modules that an effect may carry. Executors do something at moments of its life, conditions
 * decide whether it lands, and stackers say what happens when it lands again.
 *
 * A new module is one row of the table in modules.c. The row describes its settings, and the reader
 * of kits decodes and checks them from that description. */
#pragma once

#include "gameplay/gameplay.h"

typedef enum {
    MODULE_EXECUTOR,
    MODULE_CONDITION,
    MODULE_STACKER,
} ModuleRole;

typedef enum {
    SETTING_NUMBER,
    SETTING_INTEGER,
    SETTING_FLAG,
    SETTING_CHOICE,
    SETTING_ATTRIBUTE,
    SETTING_TAGS,
} SettingKind;

typedef struct {
    const char *name; /* NULL after the last. */
    SettingKind kind;
    bool required;
    double fallback; /* These three are for the kinds that KitSetting holds as a number. */
    double min;
    double max;
    const char *const *choices;
    int choice_count;
} ModuleSetting;

struct EffectRun;

/* The function of its role gets the settings in the order in which the row lists them. */
typedef struct ModuleType {
    const char *name;
    ModuleRole role;
    ModuleSetting settings[KIT_MAX_SETTINGS];
    void (*execute)(Gameplay *world, const struct EffectRun *run, const KitSetting *settings);
    bool (*allows)(Gameplay *world, const struct EffectRun *run, const KitSetting *settings);
    void (*stack)(Stacking *stacking, const KitSetting *settings);
    /* Optional: why it could not work in this effect, or NULL. */
    const char *(*objection)(const KitEffect *effect, const KitSetting *settings);
    /* It ends the effects that grant the tags of its first setting, which a loop may pass through.
     */
    bool ends_effects;
} ModuleType;

extern const ModuleType module_types[];
extern const int module_type_count;

extern const char *const party_names[PARTY_SOURCE + 1];
