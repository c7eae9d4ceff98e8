/* Writes capture shapes as conditions of the rule language. */
#ifndef WYL_MOTIF_ATTACK_RULES_H
#define WYL_MOTIF_ATTACK_RULES_H

#include "compiler/front/ast.h"
#include "compiler/motif/capture_shapes.h"

/* `variable` gives a name like the suggestion that means nothing else in the game. */
typedef struct {
    Arena *arena;
    const Domain *domain;
    const Node *(*variable)(void *context, const char *suggestion);
    void *context;
} RuleContext;

/* The body of `attacks(from, to)`, or NULL if there are no shapes. */
const Node *attack_rules_attacks(RuleContext context, CaptureShapes shapes);

/* The body of `x_rays(from, front, to)`, or NULL if no piece slides. */
const Node *attack_rules_x_rays(RuleContext context, CaptureShapes shapes);

/* The body of `between(a, sq, b)`. */
const Node *attack_rules_between(RuleContext context, const Bits *directions);

/* `own PIECES at square`, where the pieces are left out if they are all that there are. */
const Node *attack_rules_occupancy(Arena *arena, const Domain *domain, Owner owner,
                                   const Bits *pieces, const Node *square);

#endif
