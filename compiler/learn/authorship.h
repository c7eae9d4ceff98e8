/* Decides whether a lesson may replace the rule of the concept that it extends, and with which
 * options it must be learned. Nothing here prints or writes. */
#ifndef WYL_LEARN_AUTHORSHIP_H
#define WYL_LEARN_AUTHORSHIP_H

#include "compiler/learn/concept_file.h"

typedef enum {
    RULE_LEARNED,    /* it is as wyl learned it, apart from comments; or there is no rule yet */
    RULE_EDITED,     /* it does not match its checksum */
    RULE_UNVERIFIED, /* it has no checksum; see authorship_verify */
    RULE_WRITTEN     /* it has no examples, so it was not learned */
} Authorship;

Authorship authorship_of(Arena *arena, const ConceptFile *file);

/* Is an unverified rule the learner's own? It is if the lesson has just `learned` the same rule, or
 * if the positions that the file keeps give that rule, with or without the lesson's options. */
bool authorship_verify(Arena *arena, const ConceptFile *file, const Lesson *lesson,
                       const Learned *learned);

/* Fills the unset `options` from those that the file records. If a recorded background cannot be
 * read, it is left out and its path is returned. Otherwise the result is NULL. */
const char *authorship_recorded_options(Arena *arena, const ConceptFile *file,
                                        LessonOptions *options);

#endif
