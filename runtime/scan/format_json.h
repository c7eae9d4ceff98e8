/* The parts of the JSON format that the HTML page also uses. */
#ifndef WYL_RUNTIME_SCAN_FORMAT_JSON_H
#define WYL_RUNTIME_SCAN_FORMAT_JSON_H

#include "runtime/scan/scan.h"

#include <jansson.h>

/* What format_json prints for a match, with `file` as the name of its file. The caller owns it. */
json_t *format_json_object(const Match *match, const char *file);

/* Prints a value on one line, and releases it. Its strings have an escape for each control code;
 * and, if it is to stand `in_html`, for each `<`. */
void format_json_print(json_t *value, bool in_html, FILE *out);

#endif
