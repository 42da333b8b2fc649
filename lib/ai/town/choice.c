/* What a resident does next. An activity runs its course unless a need turns critical, or, once its
 * least time has passed, another is worth far more. */
#include "ai/town/life.h"

enum {
    SHORTEST_REVIEW = 5 * SECONDS_PER_MINUTE,
    LONGEST_REVIEW = 15 * SECONDS_PER_MINUTE,
    SOCIAL_REVIEW = SECONDS_PER_MINUTE,
    PATIENCE = 30 * SECONDS_PER_MINUTE, /* With company that does not come. */
    NEIGHBOURS_ASKED = 48,
    APPEAL_EFFORT = 8, /* Of weighing one activity, where a look at one object is 1. */
};

#define WORTH_SWITCHING 2.5f /* Times the score of what is being done. */
#define NEED_RELIEVED 0.3    /* A remedy goes on to here, so two low needs do not alternate. */

static bool is_bidden(const Resident *resident)
{
    return resident->state != RESIDENT_IDLE && resident->cause >= CAUSE_REQUEST;
}

/* The lowest need below `limit` that the resident's activity does, or does not, raise. */
static int lowest_need(const Town *town, const Resident *resident, double limit, bool is_being_met)
{
    int lowest = TOWN_NONE;
    for (int need = 0; need < town->need_count; need++) {
        double value = resident_need(town, resident, need);
        bool rises = resident->activity != TOWN_NONE &&
                     town_rate(town, resident->activity, resident->object, need) > 0;
        if (value < limit && rises == is_being_met) {
            limit = value;
            lowest = need;
        }
    }
    return lowest;
}

static bool would_come(const Town *town, const Resident *guest, int activity)
{
    if (is_bidden(guest) || activity_is_social(town, guest->activity) ||
        guest->summons.activity != TOWN_NONE) {
        return false;
    }
    if (guest->state == RESIDENT_IDLE) {
        return lowest_need(town, guest, NEED_CRITICAL, false) == TOWN_NONE &&
               town_appeal(town, guest, activity) > 0;
    }
    return guest->cause != CAUSE_URGENT_NEED &&
           town_appeal(town, guest, activity) > town_appeal(town, guest, guest->activity);
}

/* An event's company is those whom it has alerted too, whatever they were told before. */
static bool find_alerted(Town *town, const Resident *host, Resident **guests, int wanted)
{
    int found = 0;
    for (int i = 0; i < town->resident_count && found < wanted; i++) {
        Resident *guest = &town->residents[i];
        town->effort++;
        if (guest != host && guest->summons.activity == host->summons.activity &&
            guest->summons.object == host->summons.object) {
            guests[found++] = guest;
        }
    }
    return found == wanted;
}

/* Fills `guests` and is true only when enough would come. A request is not turned down. */
static bool find_company(Town *town, const Resident *host, Errand errand, Cause cause,
                         Resident **guests, int wanted)
{
    if (cause == CAUSE_EVENT) {
        return find_alerted(town, host, guests, wanted);
    }
    Random random = resident_random(town, host, DRAW_COMPANY);
    int first = random_below(&random, town->resident_count);
    int found = 0;
    for (int i = 0; i < min_int(town->resident_count, NEIGHBOURS_ASKED + wanted) && found < wanted;
         i++) {
        Resident *guest = &town->residents[(first + i) % town->resident_count];
        town->effort += 2 * APPEAL_EFFORT;
        bool comes =
            cause == CAUSE_REQUEST ? !is_bidden(guest) : would_come(town, guest, errand.activity);
        if (guest != host && comes) {
            guests[found++] = guest;
        }
    }
    return found == wanted;
}

bool resident_begin(Town *town, Resident *resident, Errand errand, Cause cause)
{
    const Activity *activity = &town->activities[errand.activity];
    if (activity->object_kind) {
        errand.object = town_choose_object(town, resident, errand.activity, errand.object);
        if (errand.object == TOWN_NONE) {
            return false;
        }
    }
    Resident *guests[TOWN_MAX_SLOTS];
    bool is_host =
        activity->people > 1 && town->objects[errand.object].gathering != errand.activity;
    int guest_count = is_host ? activity->people - 1 : 0;
    if (is_host && !find_company(town, resident, errand, cause, guests, guest_count)) {
        return false;
    }
    resident_set_out(town, resident, errand, cause);
    for (int i = 0; i < guest_count; i++) {
        resident_set_out(town, guests[i], errand, cause >= CAUSE_REQUEST ? cause : CAUSE_INVITED);
        if (cause == CAUSE_EVENT) {
            guests[i]->summons.activity = TOWN_NONE;
        }
    }
    return true;
}

/* Begins the best activity that scores above `floor`, or, for a need, the best that raises it,
 * which may be the present one at another object. */
static bool begin_best(Town *town, Resident *resident, float floor, int need)
{
    bool is_any = resident->activity == TOWN_NONE || need != TOWN_NONE;
    Mask untried = mask_below(town->activity_count) & ~(is_any ? 0 : mask_of(resident->activity));
    while (true) {
        Errand best = {.activity = TOWN_NONE};
        float best_score = floor;
        FOR_EACH_IN_MASK (activity, untried) {
            town->effort += APPEAL_EFFORT;
            if (town->activities[activity].weight == 0 ||
                town_appeal(town, resident, activity) <= best_score) {
                continue;
            }
            town->effort += APPEAL_EFFORT + town->activities[activity].object_count;
            Appraisal appraisal = town_appraise_for(town, resident, activity, need);
            bool suits = need == TOWN_NONE
                             ? appraisal.verdict == APPRAISAL_OPEN
                             : appraisal.verdict != APPRAISAL_NO_SLOT &&
                                   town_rate(town, activity, appraisal.object, need) > 0;
            if (suits && appraisal.score > best_score) {
                best = (Errand){.activity = activity, .object = appraisal.object};
                best_score = appraisal.score;
            }
        }
        if (best.activity == TOWN_NONE) {
            return false;
        }
        if (resident_begin(town, resident, best,
                           need == TOWN_NONE ? CAUSE_UTILITY : CAUSE_URGENT_NEED)) {
            return true;
        }
        untried &= ~mask_of(best.activity);
    }
}

/* Tries each critical need, the lowest first, whatever the hour and however little a remedy scores.
 */
static bool meet_urgent_need(Town *town, Resident *resident)
{
    int being_met = lowest_need(town, resident, NEED_RELIEVED, true);
    if (being_met != TOWN_NONE && resident_need(town, resident, being_met) < NEED_CRITICAL) {
        return false;
    }
    double limit = being_met == TOWN_NONE ? NEED_CRITICAL : NEED_CRITICAL / 3;
    int lowest = lowest_need(town, resident, limit, false);
    for (int i = 0; lowest != TOWN_NONE && i < town->need_count; i++) {
        int need = (lowest + i) % town->need_count;
        bool is_neglected = resident->activity == TOWN_NONE ||
                            town_rate(town, resident->activity, resident->object, need) <= 0;
        if (is_neglected && resident_need(town, resident, need) < limit &&
            begin_best(town, resident, -1, need)) {
            return true;
        }
    }
    return false;
}

static bool has_company(const Town *town, const Resident *resident, bool counting_those_on_the_way)
{
    if (!activity_is_social(town, resident->activity)) {
        return true;
    }
    const TownObject *object = &town->objects[resident->object];
    return (counting_those_on_the_way ? object->gathering_size : object->gathering_present) >=
           town->activities[resident->activity].people;
}

static void review(Town *town, Resident *resident)
{
    const Activity *activity = &town->activities[resident->activity];
    if (is_bidden(resident) || meet_urgent_need(town, resident)) {
        return;
    }
    bool is_committed =
        (float)(town->now - resident->since) < activity->minutes[0] * SECONDS_PER_MINUTE ||
        lowest_need(town, resident, NEED_RELIEVED, true) != TOWN_NONE;
    if (!is_committed) {
        begin_best(town, resident,
                   WORTH_SWITCHING * town_appeal(town, resident, resident->activity), TOWN_NONE);
    }
}

static void follow_course(Town *town, Resident *resident)
{
    if (resident->state == RESIDENT_WALKING && town->now >= resident->until) {
        resident_enter(town, resident, RESIDENT_WAITING, PATIENCE);
    }
    if (resident->state == RESIDENT_WAITING && has_company(town, resident, false)) {
        resident_enter(town, resident, RESIDENT_DOING, resident->seconds);
    } else if (resident->state >= RESIDENT_WAITING &&
               (town->now >= resident->until ||
                !has_company(town, resident, resident->state == RESIDENT_WAITING))) {
        resident_stop(town, resident);
    } else if (resident->state == RESIDENT_DOING) {
        review(town, resident);
    }
}

void resident_think(Town *town, Resident *resident)
{
    if (resident->summons.activity != TOWN_NONE) {
        resident_begin(town, resident, resident->summons, CAUSE_EVENT);
        resident->summons.activity = TOWN_NONE;
    }
    follow_course(town, resident);
    if (resident->state == RESIDENT_IDLE && !meet_urgent_need(town, resident)) {
        begin_best(town, resident, 0, TOWN_NONE);
    }

    Random random = resident_random(town, resident, DRAW_THOUGHT);
    int64_t review_at =
        town->now +
        (activity_is_social(town, resident->activity)
             ? SOCIAL_REVIEW
             : SHORTEST_REVIEW + random_below(&random, LONGEST_REVIEW - SHORTEST_REVIEW));
    bool ends_first = resident->state == RESIDENT_WALKING ||
                      (resident->state != RESIDENT_IDLE && resident->until < review_at);
    resident->thinks_at = ends_first ? resident->until : review_at;
}
