/* Compares the themes that a scan finds with those in each record's Themes column. */
#ifndef WYL_RUNTIME_SCAN_FORMAT_SCORE_H
#define WYL_RUNTIME_SCAN_FORMAT_SCORE_H

#include "runtime/scan/scan.h"

/* Runs a scan that has no format, and prints each concept's rows, precision, recall and F1, and
 * their means. It is an error if no record has a Themes column. False after any error. */
bool score_run(const Scan *scan);

#endif
