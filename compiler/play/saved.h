/* What a classifier has learned, as a file. */
#ifndef WYL_PLAY_SAVED_H
#define WYL_PLAY_SAVED_H

#include "compiler/play/classifier.h"
#include "runtime/error_text.h"

void saved_write(const Classifier *classifier, FILE *out);

/* Fills a new classifier, which after a refusal is fit only to be freed. If the rules or concepts
 * have changed since, `*stale` is true: the learners are kept, and the proofs and all trust are
 * not.
 */
bool saved_read(Classifier *classifier, FILE *in, bool *stale, ErrorText *cause);

#endif
