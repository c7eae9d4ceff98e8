/* The formats of a scan that need a Narrator. */
#ifndef WYL_SHOW_FORMATS_H
#define WYL_SHOW_FORMATS_H

#include "compiler/show/narrator.h"

/* One page that needs no other file. The narrator must give stories. */
extern const ScanFormat format_html;

/* Each game that has a match, with a comment at each match. */
extern const ScanFormat format_pgn;

#endif
