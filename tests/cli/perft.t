# Published counts: the chess programming community's, and Aart Bik's for checkers.

$ for depth in 0 1 2 3 4 5; do wyl perft chess $depth; done
1
20
400
8902
197281
4865609

# Kiwipete is bushy enough for the driver to split its top ply.
$ wyl perft chess 4 'r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'
4085603

$ wyl perft checkers 8
845931

$ wyl perft chess 2 '7k/8/8/8/8/8/P7/K7 w - -' --divide | sort
12
Kb1	3
Kb2	3
a3	3
a4	3

# A finished game has no sequence of any length.
$ wyl perft chess 100 '7k/5Q2/6K1/8/8/8/8/8 b - -'
0

$ wyl perft chess 101
wyl: error: the depth must be a whole number from 0 to 100, not '101'
[2]
$ wyl perft chess 3x
wyl: error: the depth must be a whole number from 0 to 100, not '3x'
[2]
$ wyl perft chess 0 --divide
wyl: error: the depth must be a whole number from 1 to 100, not '0'
[2]
$ wyl perft chess 1 '8/8/8/8/8/8/8/8 w - -'
wyl: error: position '8/8/8/8/8/8/8/8 w - -': illegal position: the rules demand that each side has one king
[2]

# A square in the middle of a chain of arrows may be left unnamed.
$ printf '%s\n' 'game leaps' 'board 1 x 5' 'directions ways = north(0, 1)' 'start "1/1/1/1/x x"' \
>     'action leap(from, to) when own at from, from -north-> _ -north-> to then move from -> to' >leaps.wyl
$ wyl perft leaps.wyl 1
1
