/* Writes one rule of a decision list as conditions of the rule language. */
#ifndef WYL_FIT_RULE_TEXT_H
#define WYL_FIT_RULE_TEXT_H

#include "compiler/fit/decision_list.h"
#include "compiler/fit/feature_text.h"

typedef struct {
    FeatureSyntax features;
    const Attributes *attributes;
    TermDefinitions *definitions; /* which name the variables */
    const char **turned_names;    /* by measure; NULL until it is used */
    uint32_t columns;             /* that the current rule has used so far */
    int local_count;              /* likewise, of its variables other than the target */
} RuleSyntax;

typedef struct {
    const Node *conditions; /* a list, all of which must hold */
    uint32_t columns;       /* a bit for each piece that they name */
} RuleText;

/* The material of the attributes must be the current one of the features. */
RuleSyntax rule_text_open(FeatureSyntax features, const Attributes *attributes,
                          TermDefinitions *definitions);

RuleText rule_text(RuleSyntax *syntax, const ListRule *rule);

#endif
