/* What the calls that learn, derive, play and teach have in common. */
#ifndef WYL_API_LESSONS_H
#define WYL_API_LESSONS_H

#include "compiler/api/api.h"
#include "compiler/play/criteria.h"
#include "compiler/play/tactics.h"

/* Sets `*number` to an option's value, unless that is 0. Reports one that is out of range. */
bool api_number(ApiCall *call, const char *what, int value, int min, int max, int *number);

/* Reports `use` lines that would put a control code on the destination's stream. */
bool api_check_uses(const Destination *destination, const char *uses, const Host *host);

/* Appends paths to a list that grows by ARENA_PUSH. */
void lesson_add_paths(Arena *arena, const char ***list, int *length, const char *const *paths,
                      int count);

/* Checks that a lesson may write its output. */
bool lesson_check_destination(ApiCall *call, const WylLearnOptions *options, Destination *to);

/* Loads a lesson's text, with its concept as the only target. The result points to the program, or
 * to NULL after an error. The call frees the program unless lesson_hand_over moves it to `result`.
 */
WylProgram **lesson_load_learned(ApiCall *call, const WylLearnOptions *options,
                                 const Source *source, const char *name);
void lesson_hand_over(WylProgram **loaded, WylProgram **result);

/* wyl_learn with `theme` or `played`. */
bool learn_played(ApiCall *call, const char *domain, const char *name,
                  const WylLearnOptions *options, WylProgram **result);

/* Derives the criteria of a game, without writing them. Returns an engine with PLAY_PARTS that they
 * can run on, or NULL after an error. */
const Engine *derive_criteria(ApiCall *call, WylProgram *program, const WylDeriveOptions *options,
                              Regression *regression);

/* The program's concepts that are not criteria, and those that `uses` name, for as long as the call
 * lasts. Returns NULL after an error. */
Tactics *play_load_tactics(ApiCall *call, const WylProgram *program, const char *const *uses,
                           int count);

/* `options->trace` must not be NULL, and its path must not be `-`. */
bool derive_terms(ApiCall *call, WylProgram *program, const WylDeriveOptions *options);

/* A stream whose text is thrown away. The call closes it. */
FILE *derive_discard(ApiCall *call);

#endif
