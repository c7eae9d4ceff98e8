# Headers in each of their forms give wyl's answers, keep within their sizes, and say what they are.

# The examples and near misses of all the concepts of a game.
$ examples() { cat "$ROOT"/domains/$1/*.wyl | sed -nE 's/^ *(example|near_miss) "([^"]*)"$/\2/p'; }
$ agrees() {
>     wyl compile "$@" -o made.h 2> /dev/null
>     tcc -Wall -Werror -I. -DHEADER='"made.h"' -DGAME=wyl_${1%/*} -DCONCEPT=${1#*/} \
>         "$ROOT/tests/programs/verdicts.c" -o verdicts && ./verdicts < positions | cmp -s - expected || echo "$* differs"
> }
$ for concept in $(sample chess/{knight_fork,skewer,mate_in_1,fork} crazyhouse/{mate_in_1,drop_fork} losalamos/skewer \
>     xiangqi/{mate_in_1,smothered_cannon,horse_fork} shogi/{mate_in_1,gold_on_head} draughts/two_for_one \
>     checkers/trap_in_2 gomoku/double_threat hex/fork reversi/squeeze connect4/double_threat); do
>     examples ${concept%/*} > positions; wyl test $concept < positions > expected
>     grep -q true expected && grep -q false expected || echo "$concept has only one answer"
>     agrees $concept; agrees $concept --small
> done

# Sizes, in bytes.
$ at_most() { local size=$(wyl compile "${@:2}" | wc -c); ((size > 0 && size <= $1)) || echo "${*:2}: $size"; }
$ at_most 50000 chess/knight_fork; at_most 15000 chess/knight_fork --small --no-parser
$ for game in $(sample chess crazyhouse atomic xiangqi shogi); do
>     printf 'use %s\nconcept two_plies forall any exists any goal %s\n' $game $(sed -n 's/^goal \([a-z_]*\) .*/\1/p' "$ROOT"/domains/{$game/$game,chess/chess}.wyl | head -n 1) > two.wyl
>     at_most 150000 two.wyl
> done
$ for concept in $(sample {chess,xiangqi,shogi}/mate_in_1 xiangqi/horse_and_cannon draughts/win_in_1); do at_most 150000 $concept; done

# The banner has the command, as a shell would take it.
$ cp "$ROOT/domains/chess/skewer.wyl" "Ann's skewer.wyl"
$ wyl compile "Ann's skewer.wyl" --prefix my_ --no-parser -o skewer.h; grep '  wyl compile' skewer.h
 *     wyl compile 'Ann'"'"'s skewer.wyl' --prefix my_ --no-parser

# Only the notation of the game is there, and none with --no-parser.
$ wyl compile chess/knight_fork -o fork.h; wyl compile checkers/trap -o trap.h
$ for header in fork.h trap.h skewer.h; do grep -oE '_(fen|pdn|sfen)\(' $header | sort -u; done
_fen(
_pdn(

# A function has its step above it, and no local has a bare number for a name.
$ grep -B2 'bool wyl_.*_ply1(' fork.h | head -n 1
 *     forall move(piece: king, from: king_sq, takes: none, becomes: none)
$ grep -cE '\bt[0-9]+\b' fork.h
0
[1]

# A deep search is announced.
$ echo 'use chess/mate_within_3 concept deep exists move forall move holds mate_within_3' >deep.wyl
$ wyl compile deep.wyl | grep 'FOR LONG'
wyl: note: 'deep' may search for long on some positions, and in a header nothing limits it
/* deep MAY SEARCH FOR LONG on some positions, and nothing limits it. */
$ wyl compile chess/mate_within_2 | grep -c 'FOR LONG'
0
[1]
