/* The formats of a scan that need a MatchExplainer. */
#ifndef WYL_EXPLAIN_MATCH_FORMATS_H
#define WYL_EXPLAIN_MATCH_FORMATS_H

#include "compiler/explain/match_explainer.h"

/* A self-contained HTML page. The explainer must give variations. */
extern const ScanFormat format_html;

/* Each game that has a match, with a comment at each match. */
extern const ScanFormat format_pgn;

#endif
