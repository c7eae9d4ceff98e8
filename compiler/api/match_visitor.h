/* Gives a scan's match to the caller's callback. */
#ifndef WYL_API_MATCH_VISITOR_H
#define WYL_API_MATCH_VISITOR_H

#include "compiler/api/libwyl.h"
#include "runtime/scan/scan.h"

/* Returns what the callback does. */
bool match_visit(const Match *match, const WylScanOptions *options);

#endif
