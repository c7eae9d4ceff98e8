/* The rules that define invented terms, under names that clash with nothing in a program. */
#ifndef WYL_MOTIF_TERM_DEFINITIONS_H
#define WYL_MOTIF_TERM_DEFINITIONS_H

#include "compiler/front/ast.h"
#include "compiler/front/program.h"

typedef struct TermDefinitions TermDefinitions;

TermDefinitions *term_definitions_open(Arena *arena, const Program *program, const char *reserved);

/* A name like the suggestion that means nothing in the program. Equal suggestions get equal names.
 */
const char *term_definitions_variable(TermDefinitions *definitions, const char *suggestion);

/* Adds a rule, under another name if its own is taken. Where the program has this very rule
 * already, that one serves. A rule with no body is false, and is not added. */
void term_definitions_add(TermDefinitions *definitions, const Node *rule);

/* The same for a rule that is written in the suggested names, which are all translated. What it
 * says of rules that are false is simplified away. */
void term_definitions_add_template(TermDefinitions *definitions, const Node *rule);

/* Makes a suggested name stand for one of the program's, or if that is NULL for false. */
void term_definitions_set_name(TermDefinitions *definitions, const char *suggestion,
                               const char *name);

/* The name of the rule that was added under this suggestion, or NULL if it is false. */
const char *term_definitions_name(const TermDefinitions *definitions, const char *suggestion);

/* Does some suggestion stand for this name? */
bool term_definitions_has(const TermDefinitions *definitions, const char *name);

/* From now on, an added rule is left out and one of the program's is used in its place. */
void term_definitions_replace(TermDefinitions *definitions, const char *added, const char *by);

/* A copy in which rules can be replaced without changing the original. */
TermDefinitions *term_definitions_copy(const TermDefinitions *definitions);

/* A copy of a tree, with the replacements made. */
const Node *term_definitions_translate(TermDefinitions *definitions, const Node *node);

/* A list of all added rules; or if `user` is not NULL, of those that it needs. */
Node *term_definitions_list(const TermDefinitions *definitions, const Node *user);

#endif
