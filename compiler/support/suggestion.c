#include "compiler/support/suggestion.h"

#include "runtime/limits.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <sys/param.h>

/* The Damerau-Levenshtein distance, ignoring case. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[NAME_SIZE][NAME_SIZE] = {{0}};
    for (int i = 0; i <= a_length; i++)
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            cost[i][j] = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[a_length][b_length];
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    size_t typed_length = strlen(suggestion->typed), length = strlen(name);
    if (typed_length >= NAME_SIZE || length >= NAME_SIZE || !strcmp(suggestion->typed, name))
        return;
    int distance = edit_distance(suggestion->typed, (int)typed_length, name, (int)length);
    if (distance <= (int)typed_length / 3 &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = name;
        suggestion->distance = distance;
    }
}

const char *suggestion_hint(Arena *arena, const Suggestion *suggestion)
{
    return suggestion->best ? arena_format(arena, "did you mean '%s'?", suggestion->best) : NULL;
}
