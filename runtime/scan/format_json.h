#ifndef WYL_RUNTIME_SCAN_FORMAT_JSON_H
#define WYL_RUNTIME_SCAN_FORMAT_JSON_H

#include "runtime/scan/scan.h"

#include <jansson.h>

/* What format_json prints for a match. The caller owns it. */
json_t *format_json_object(const Match *match);

#endif
