#include "trainer/beats/signal.h"

#include "base/memory.h"

float *signal_local_means(const float *values, int count, int reach)
{
    float *means = NEW_ARRAY(float, count);
    double sum = 0;
    int start = 0;
    int end = 0;
    for (int i = 0; i < count; i++) {
        for (; end < min_int(count, i + reach + 1); end++) {
            sum += values[end];
        }
        for (; start < i - reach; start++) {
            sum -= values[start];
        }
        means[i] = max_float(0, (float)(sum / (end - start)));
    }
    return means;
}

static int least_first(const void *left, const void *right)
{
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

float signal_quantile(const float *values, int count, float share)
{
    if (count == 0) {
        return 0;
    }
    float *sorted = memory_copy(values, count * sizeof *values);
    qsort(sorted, count, sizeof *sorted, least_first);
    float quantile = sorted[round_to_int(share * (float)(count - 1))];
    free(sorted);
    return quantile;
}
