/* Saves and loads what a classifier has learned. */
#ifndef WYL_PLAY_CLASSIFIER_FILE_H
#define WYL_PLAY_CLASSIFIER_FILE_H

#include "compiler/play/classifier.h"
#include "runtime/error_text.h"

void classifier_save(const Classifier *classifier, FILE *out);

/* Loads into a new classifier, which after an error may only be freed. If the rules or concepts
 * have changed since the save, it sets `*stale` and loads the models, but no proofs or
 * statistics. */
bool classifier_load(Classifier *classifier, FILE *in, bool *stale, ErrorText *error);

#endif
