/* With no argument, prints what a generated header says of each line of standard input, as `wyl
 * test` would. With a term and a count, parses and tests it so often, and prints how often it was
 * true. It is C99 and C++ at once. */
#include "odd_cosine.h"

#include <stdio.h>
#include <stdlib.h>

static const char *verdict(const char *text)
{
    wyl_integration_term term;
    if (!wyl_integration_parse(&term, text))
        return "error";
    return wyl_integration_odd_cosine(&term) ? "true" : "false";
}

int main(int count, char **words)
{
    if (count == 3) {
        const char *volatile text = words[1];
        long hits = 0;
        for (long left = strtol(words[2], NULL, 10); left > 0; left--)
            hits += *verdict(text) == 't';
        printf("%ld\n", hits);
        return 0;
    }
    char line[4096];
    while (fgets(line, sizeof line, stdin))
        puts(verdict(line));
    return 0;
}
