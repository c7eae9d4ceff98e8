/* Measures how good a learned rule is, and tells the user. */
#ifndef WYL_API_LESSON_SCORE_H
#define WYL_API_LESSON_SCORE_H

#include "compiler/api/api.h"
#include "compiler/learn/learn.h"
#include "compiler/motif/motif.h"

typedef struct {
    MotifScore labelled; /* on the examples and near misses */
    int background, background_matches;
} LessonScore;

/* Tests the loaded concept on a lesson's positions, with its outliers. If there are no outliers and
 * no background there is nothing to measure, and the score is zeroed. False after a message. */
bool lesson_score(ApiCall *call, const Lesson *lesson, const Learned *learned, WylProgram *loaded,
                  LessonScore *score);

/* Prints the score to `out`, unless that is NULL, and warns of a rule that matches too much. */
void lesson_report_score(ApiCall *call, FILE *out, const char *name, LessonScore score);

/* Prints a line with the precision and recall on the rows that `which` names. */
void lesson_print_score(FILE *out, const char *which, MotifScore score);

WylCoverage lesson_coverage(MotifScore score);

/* Gives the score of a lesson from positions to the caller, unless `out` is NULL. */
void lesson_export_score(WylScore *out, const Lesson *lesson, LessonScore score);

#endif
