/* Push: reach the other side and press its button. A pressed button rests for a while. */
#include "rounds/objective.h"

enum {
    TARGET_PRESSES,
    REST_SECONDS,
    PRESS_SECONDS
};

typedef struct {
    int presses;
    Tick latest_press;
} PressScore;

/* Each side has the button of its own number. */
typedef struct {
    Tick rest_left[LEVEL_BASES];
} Buttons;

static void show_buttons(Objective *objective)
{
    const Buttons *buttons = objective_state(objective);
    Tick rest = max_int(objective_setting_ticks(objective, REST_SECONDS), 1);
    for (int side = 0; side < LEVEL_BASES; side++) {
        Marker *button = &objective->markers.items[side];
        button->calls = buttons->rest_left[side] ? 0 : objective->lineup.sides[1 - side].players;
        button->progress = (float)buttons->rest_left[side] / (float)rest;
    }
}

static void set_out_buttons(Objective *objective)
{
    for (int side = 0; side < LEVEL_BASES; side++) {
        Marker *button =
            objective_add_marker(objective, MARKER_GO, "button", objective->sites[side]);
        button->label = NULL;
        button->owner = side;
        button->dwell = objective_setting_ticks(objective, PRESS_SECONDS);
    }
    show_buttons(objective);
}

static void count_press(Objective *objective, const RoundEvent *event)
{
    if (event->kind == EVENT_REACH &&
        mask_has(objective->markers.items[event->marker].calls, event->player)) {
        Buttons *buttons = objective_state(objective);
        buttons->rest_left[event->marker] = objective_setting_ticks(objective, REST_SECONDS);
        PressScore *score = objective_score(objective, objective_side_of(objective, event->player));
        score->presses++;
        score->latest_press = objective->now;

        Directive news =
            directive_about(objective, event->player, "pressed", "{player} pressed the button");
        news.marker = event->marker;
        objective_give(objective, news);
    }
    show_buttons(objective);
}

static bool rest_buttons(Objective *objective)
{
    Buttons *buttons = objective_state(objective);
    for (int side = 0; side < LEVEL_BASES; side++) {
        if (buttons->rest_left[side] > 0 && --buttons->rest_left[side] == 0) {
            Directive news = directive_named("button_ready", "The button of {side} is live again");
            news.side = side;
            news.marker = side;
            objective_give(objective, news);
        }
    }
    show_buttons(objective);
    return false;
}

static bool pressed_more_or_sooner(const void *left, const void *right)
{
    const PressScore *a = left;
    const PressScore *b = right;
    return a->presses != b->presses ? a->presses > b->presses : a->latest_press < b->latest_press;
}

const RoundType push = {
    .name = "push",
    .title = "Push",
    .summary = "Get to the other side and press its button, and keep them from yours.",
    .seconds = 120,
    .respawn_seconds = 5,
    .level_tags = LEVEL_TAG_PUSH,
    .teams = {2, 2},
    .sites = {2, 2},
    .has_site_per_base = true,
    .usual_sites = 2,
    .settings =
        {
            [TARGET_PRESSES] = {"target_presses",
                                "Presses that win outright; 0 plays to the clock.", .usual = 3,
                                .max = 100000, .is_integer = true},
            [REST_SECONDS] = {"rest_seconds", "How long a pressed button takes no other press.",
                              .usual = 8, .min = 0.5, .max = 600},
            [PRESS_SECONDS] = {"press_seconds",
                               "How long a player in the arena must stay on a button.", .usual = 2,
                               .max = 60},
        },
    .events = {{"press", EVENT_REACH, "A player presses the other side's button."}},
    .score_fields =
        {
            {"presses", SCORE_COUNT, offsetof(PressScore, presses)},
            {"seconds", SCORE_TICKS, offsetof(PressScore, latest_press)},
        },
    .score_size = sizeof(PressScore),
    .state_size = sizeof(Buttons),
    .on_prepare = set_out_buttons,
    .on_event = count_press,
    .on_tick = rest_buttons,
    .is_complete = objective_target_reached,
    .beats = pressed_more_or_sooner,
};
