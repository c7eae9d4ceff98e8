#ifndef WYL_RUNTIME_READ_CSV_SPLIT_H
#define WYL_RUNTIME_READ_CSV_SPLIT_H

#include "runtime/read/slice.h"

#include <stdbool.h>

typedef void CellVisitor(void *context, int index, Slice cell);

/* Visits each cell of a row, without its quotes. False if a quote is left open. */
typedef bool CsvSplitter(Slice row, char delimiter, CellVisitor *visit, void *context);

/* The one that calls libcsv. */
CsvSplitter csv_split_row;

#endif
