/* usage: shuffled [TABLES] < POSITIONS
 *
 * Prints the nanoseconds that a chess header takes for each position, and how many it finds. Built
 * with FATHOM, it then prints the same of libfathom's wins, and fails if the two ever disagree. */
#ifndef HEADER
#define HEADER "mate_in_1.h"
#define RECOGNIZER wyl_chess_mate_in_1
#endif

#include HEADER

#include <stdio.h>
#include <string.h>
#include <time.h>

enum { POSITIONS_MAX = 1 << 19, ROUNDS = 5 };

static wyl_chess_position positions[POSITIONS_MAX];

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return 1e9 * (double)time.tv_sec + (double)time.tv_nsec;
}

static void measure(bool (*holds)(const wyl_chess_position *), int count, bool *answers)
{
    double least = 0;
    int found = 0;
    for (int round = 0; round < ROUNDS; round++) {
        double began = now();
        for (int i = 0; i < count; i++)
            answers[i] = holds(&positions[i]);
        double took = (now() - began) / count;
        least = round && least < took ? least : took;
    }
    for (int i = 0; i < count; i++)
        found += answers[i];
    printf("%.1f %d\n", least, found);
}

#ifdef FATHOM
#include <tbprobe.h>

static bool is_decided(const wyl_chess_position *p)
{
    uint64_t white = p->side ? p->enemy : p->own, black = p->side ? p->own : p->enemy;
    return tb_probe_wdl(white, black, p->king, p->queen, p->rook, p->bishop, p->knight, p->pawn, 0,
                        0, 0, !p->side) != TB_DRAW;
}
#endif

int main(int argc, char **argv)
{
    static bool ours[POSITIONS_MAX];
    char line[256];
    int count = 0;
    while (count < POSITIONS_MAX && fgets(line, sizeof line, stdin))
        if (!wyl_chess_parse(&positions[count++], line))
            return 1;
    measure(RECOGNIZER, count, ours);
#ifdef FATHOM
    static bool theirs[POSITIONS_MAX];
    if (argc != 2 || !tb_init(argv[1]) || TB_LARGEST == 0)
        return 1;
    measure(is_decided, count, theirs);
    return memcmp(ours, theirs, sizeof ours) != 0;
#else
    (void)argc, (void)argv;
    return 0;
#endif
}
