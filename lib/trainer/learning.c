/* Twenty minutes of play give about three results for each of the 625 values, too few to learn
 * them one by one. So the error of a step also moves the steps that resemble it, by the shares
 * below, which add up to 1 for the step itself. That is Q-learning with tile coding, with the
 * tiles summed into the one table. */
#include "trainer/learning.h"

static const float SHARE_EVERY_STEP = 0.06f;
static const float SHARE_SAME_LINE = 0.09f; /* Into the same row, and again for the column. */
static const float SHARE_SAME_REGION = 0.14f;
static const float SHARE_SAME_LINES = 0.16f; /* Between the same two rows, or two columns. */
static const float SHARE_SAME_STEP = 0.30f;

/* A region whose value lies this far under the best is drawn about a third as often. */
static const float TEMPERATURE = 0.09f;

static float best_value(const float values[REGIONS])
{
    float best = values[0];
    for (int region = 1; region < REGIONS; region++) {
        best = max_float(best, values[region]);
    }
    return best;
}

/* Moves the values of the steps from one previous region. */
static void share_error(float values[REGIONS], int next, float error, bool same_row,
                        bool same_column)
{
    float along_row = error * (SHARE_SAME_LINE + (same_row ? SHARE_SAME_LINES : 0));
    float along_column = error * (SHARE_SAME_LINE + (same_column ? SHARE_SAME_LINES : 0));
    int column = next % REGIONS_ACROSS;
    for (int region = 0; region < REGIONS; region++) {
        values[region] += error * SHARE_EVERY_STEP;
    }
    for (int i = 0; i < REGIONS_ACROSS; i++) {
        values[next - column + i] += along_row;
        values[i * REGIONS_ACROSS + column] += along_column;
    }
    values[next] += error * (SHARE_SAME_REGION + (same_row && same_column ? SHARE_SAME_STEP : 0));
}

void learning_update(QTable *table, const ModeLearning *rules, int previous, int next, bool missed)
{
    /* Within the range of a true return, so that shared errors cannot feed on themselves. */
    float future = clamp_float(best_value(table->values[next]), 0, 1 / (1 - rules->discount));
    float goal = (missed ? 1.0f : 0.0f) + rules->discount * future;
    float error = rules->rate * (goal - table->values[previous][next]);
    for (int from = 0; from < REGIONS; from++) {
        bool same_row = from / REGIONS_ACROSS == previous / REGIONS_ACROSS;
        bool same_column = from % REGIONS_ACROSS == previous % REGIONS_ACROSS;
        share_error(table->values[from], next, error, same_row, same_column);
    }
}

/* Close to exp(-shortfall / TEMPERATURE), which libm would not give alike everywhere. */
static float appeal(float shortfall)
{
    float weight = 1 / (1 + shortfall / (8 * TEMPERATURE));
    for (int squaring = 0; squaring < 3; squaring++) {
        weight *= weight;
    }
    return weight;
}

int learning_choose(const QTable *table, int previous, const int room[REGIONS], Random *random)
{
    const float *values = table->values[previous];
    float best = best_value(values);
    float weights[REGIONS];
    float total = 0;
    for (int region = 0; region < REGIONS; region++) {
        weights[region] = (float)room[region] * appeal(best - values[region]);
        total += weights[region];
    }
    float draw = random_unit(random) * total;
    int chosen = -1;
    for (int region = 0; region < REGIONS && draw >= 0; region++) {
        if (room[region] > 0) {
            chosen = region;
            draw -= weights[region];
        }
    }
    assert(chosen >= 0);
    return chosen;
}
