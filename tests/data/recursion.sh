#!/usr/bin/env bash
# `forces` and `suffers` against published answers, by the solver and by the test interpreter.
set -euo pipefail
data=$1

# Every row of the UCI set of king and rook against king, against "mated within n" for each n.
awk -f "$ROOT/tests/data/krkopt.awk" "$data/uci/krkopt.data" | awk -F'\t' '{
    print $1 >"krk.fen"
    for (n = 0; n <= 16; n++) printf "%s\t", ($2 <= n ? "true" : "false")
    print $2 <= 16 ? "true" : "false"
}' >krk.expected
test "$(wc -l <krk.fen)" = 28056
{
    echo "use chess"
    for n in {0..16}; do echo "concept within_$n material KRvK suffers mate within $n"; done
    echo "concept at_last material KRvK suffers mate"
} >krk.wyl
wyl test krk.wyl <krk.fen | cmp - krk.expected
wyl test --slow krk.wyl <krk.fen | cmp - krk.expected
wyl test chess/krk_mated_within_10 <krk.fen | cmp - <(cut -f11 krk.expected)

# The test interpreter on all of king and pawn against king, through every promotion.
wyl verify chess/kpk_win --material KPvK 2>&1 | tail -n 1 |
    cmp - <(echo "kpk_win: $((124960 + 97604)) true, $((38368 + 70420)) false, 0 unknown; 0 differ")

# The 5,478 reachable positions of tic-tac-toe, by their distance to a win or loss.
materials="v, xv, xvo, x2vo, x2vo2, x3vo2, x3vo3, x4vo3, x4vo4, x5vo4"
{
    echo "use tictactoe"
    echo "concept reached holds (playing crosses, count(a: own at a) = count(a: enemy at a) or"
    echo "    playing noughts, count(a: own at a) + 1 = count(a: enemy at a))"
    for n in 1 2 3; do echo "concept won_$n material $materials forces loss within $n"; done
    for n in 0 1 2; do echo "concept lost_$n material $materials suffers loss within $n"; done
} >ttt.wyl
wyl generate ttt.wyl:reached --pieces 9 | wyl test ttt.wyl | awk -F'\t' '
    { for (i = 2; i <= 7 && $i == "false";) i++; count[i]++ }
    END { print NR, count[2], count[3], count[4], count[5], count[6], count[7], count[8] }' |
    cmp - <(echo 5478 2358 356 122 942 508 124 1068)

# En passant, on a board narrow enough for pawn against pawn. The right must change some verdicts.
cat >narrow.wyl <<'.'
game narrow extends chess
without castling, unmoved, transpose, knight, bishop, rook
board 2 x 8
start "k1/2/2/2/2/2/2/K1 w - -"
concept mates material KPvKP forces mate
concept abreast holds playing white, own pawn at a5, enemy pawn at b5
.
wyl generate narrow.wyl:abreast --material KPvKP | grep -v '^[^/]*/[^/]*[Kk]/\|^[^/]*/[^/]*/[^/]*[Kk]/' >plain.fen
sed 's/ - - / - b6 /' plain.fen >passed.fen
cat plain.fen passed.fen | wyl verify narrow.wyl:mates - 2>&1 | grep ' 0 unknown; 0 differ'
test "$(wyl scan -c narrow.wyl:mates plain.fen)" -lt "$(wyl scan -c narrow.wyl:mates passed.fen)"
