/* Chooses the lines of a concept by description length: the bits that it takes to say the lines,
 * and then to pick out the examples from among the positions that the lines cover. */
#ifndef WYL_LEARN_CHOOSE_H
#define WYL_LEARN_CHOOSE_H

#include "compiler/learn/trial.h"

enum { CLAIMS_MAX = 32 };

typedef struct {
    int count;
    Claim items[CLAIMS_MAX];
} Claims;

/* Changes the claims, which may start as none, for as long as that shortens the description. */
void choose_claims(const Trial *trial, Claims *claims);

Claim choose_without(Claim claim, int place);

#endif
