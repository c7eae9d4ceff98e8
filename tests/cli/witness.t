# explain names the pieces that make a condition true.

$ say() { printf 'use %s\n%b\nconcept it\n    holds %s\n' "$1" "$4" "$2" > it.wyl; wyl explain it.wyl "$3" --brief | tail -n +2; }
$ fork='4k3/8/8/8/6Q1/4n3/8/5R1K w - -' pin='4k3/4n3/8/8/8/8/8/4R1K1 b - -'

$ say chess 'threatened_by(e3) >= 2' "$fork"
The knight on e3 attacks the rook on f1 and the queen on g4. The knight is worth
less than the rook and the queen.
$ say chess 'own knight at sq, shields_king(sq)' "$pin"
The rook on e1 attacks the knight on e7. The knight on e7 is between the rook on
e1 and the king on e8.
$ say chess 'enemy rook at a, own knight at b, own king at c, in_between(a, b, c)' "$pin"
The knight on e7 is between the rook on e1 and the king on e8.
$ say chess 'not in_check, checks = 0, enemy knight at sq, not loose(sq)' "$fork"
White is not in check. There are no checks. The knight on e3 is not loose.
$ say chess 'own rook at sq, not covers(_, sq), not covers(sq, a8), not covers(sq, b8)' "$fork"
Nothing covers the rook on f1. The rook on f1 does not cover a8 or b8.
$ say chess 'own king at k, attacks(knight, f2, k, _), not attacks(knight, f3, k, _)' "$fork"
A knight on f2 would attack the king on h1. A knight on f3 would not attack the
king on h1.
$ say chess 'not aims(e3, h1, _)' "$fork"
The knight on e3 does not aim at the king on h1.
$ say chess 'in_check, no move' '4R1k1/5ppp/8/8/8/8/8/6K1 b - -'
Black is in check. The rook on e8 attacks the king on g8. Black has no move.

# A user's own names are used.
$ say chess 'hanging(_)' "$fork" 'query hanging(sq) when own rook at sq, attacked(sq), not covers(_, sq)'
The rook on f1 is hanging. The knight on e3 attacks the rook on f1. Nothing
covers the rook on f1.
$ say chess 'own rook at a, own king at b, not touches(a, b)' "$fork" 'query touches(a, b) when dir in around, a -dir-> b'
The rook on f1 does not touch the king on h1.

# A query that is false only in one direction is not denied outright.
$ say chess 'not attacks(rook, f1, f8, east)' "$fork"
The condition "not attacks(rook, f1, f8, east)" is met.

# Other games.
$ say checkers 'own man at a, menaces(a, _)' 'B:W6:B1' 'query menaces(a, b) when a -dir-> b -dir-> c, enemy at b, empty c'
The man on 1 menaces the man on 6.
$ say tictactoe 'own at a1, own at c1, empty b1' 'o1o/3/x1x x'
Crosses has a stone on a1 and a stone on c1. Nothing stands on b1.
