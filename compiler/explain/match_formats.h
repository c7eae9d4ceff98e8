/* The formats of a scan that need a MatchExplainer. */
#ifndef WYL_EXPLAIN_MATCH_FORMATS_H
#define WYL_EXPLAIN_MATCH_FORMATS_H

#include "compiler/explain/match_explainer.h"

/* A self-contained HTML page. The explainer must give DETAIL_NOTES. */
extern const ScanFormat format_html;

/* Each game that has a match, with a comment at each match. */
extern const ScanFormat format_pgn;

/* Lichess's puzzle CSV, and PGN with a game for each match. They need DETAIL_SOLUTION. */
extern const ScanFormat format_puzzles, format_study;

/* For those two: the first proof of a match that has a solution. If there is none, the match is
 * counted as unsolved, and the result is NULL. */
const MatchProof *format_solved_proof(const Match *match);

/* A PGN comment for each concept that is true of a match. */
const char *format_comments(Arena *arena, const Match *match);

#endif
