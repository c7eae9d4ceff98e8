# `check --speed` names the fast paths of a game, and the rules that do not get them.

$ speed() { wyl check --speed "$@" | sed 's/:[0-9]*:[0-9]*:/:/' | uniq; }
$ speed chess/mate_in_1 xiangqi draughts tictactoe
# chess/mate_in_1
legality: check and pin masks
    chess: a move that changes other squares is always tested
move counts: SIMD
    chess: a position that may have such a move is counted alone
replay: SIMD
    chess: some of these moves are played alone
goal mate: only checks that may mate are tried
concept mate_in_1: SIMD guard
# xiangqi
legality: only moves on sensitive squares are tested
    xiangqi: masks cover only steps and open rays to one royal piece
move counts: SIMD
replay: SIMD
goal mate: only moves on sensitive squares are tried
goal stalemate: only moves on sensitive squares are tried
# draughts
legality: no move needs a test
move counts: no SIMD
    draughts: chains and `longest` need a search
replay: SIMD
# tictactoe
legality: no move needs a test
move counts: no loop
replay: no SIMD
    tictactoe: no clause only moves one piece between two slots
$ printf 'game timid extends chess\nextend action move\n    leaving not (own queen at sq, attacked(sq))\n' >timid.wyl
$ wyl check --speed timid.wyl | grep -v '^ *chess:' && rm timid.wyl
legality: only moves on sensitive squares are tested
    timid.wyl:3:13: masks cover only steps and open rays to one royal piece
move counts: no SIMD
    timid.wyl:3:13: SIMD counts need check and pin masks
replay: SIMD
goal mate: only moves on sensitive squares are tried
$ wyl check --speed chess --dump c
wyl: error: --speed and --dump cannot be used together
usage: wyl check FILE.wyl... [--dump STAGE | --speed]
See 'wyl check --help'.
[2]
$ wyl check --speed integration
wyl: error: only a game has fast paths to report
[2]

# Chess in other words gets the paths of chess, and has its moves and its mates.
$ cp "$ROOT"/tests/rewordings/*.wyl .
$ for game in *.wyl; do wyl check --speed "$game" | grep -v '^ '; done | sort | uniq -c
     14 goal mate: only checks that may mate are tried
      9 legality: check and pin masks
      5 legality: check and pin masks, where a side has only one king
     14 move counts: SIMD
     14 replay: SIMD
$ kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1'
$ for game in $(sample *.wyl); do wyl perft "$game" 3 "$kiwipete"; done | uniq
97862
$ cat >positions <<END
> 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1
> 6k1/5pp1/7p/8/8/8/8/R3K3 w - - 0 1
> 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1
> 7k/8/6K1/5Q2/8/8/8/8 b - - 0 1
> END
$ for game in $(sample *.wyl); do wyl test chess/mate_in_1 --game "$game" <positions | xargs; done | uniq
true false true false

# So does a concept in other words.
$ mates=$ROOT/tests/programs/reworded_mates.wyl
$ wyl check --speed "$mates" | grep ^concept
concept any_action: SIMD guard
concept as_condition: SIMD guard
concept in_two_steps: SIMD guard
concept with_slots: SIMD guard
concept with_note: SIMD guard
concept with_variable: SIMD guard
concept mated: no guard
concept through_goal: SIMD guard
concept through_concept: SIMD guard
concept has_move: no guard
concept through_negation: SIMD guard
concept by_piece: SIMD guard

# Where the masks need a fact that the rules do not promise, other positions take the general path.
# With two kings, a move must answer the check to one and keep the pin to the other.
$ wyl perft any_kings.wyl 1 'r3r2k/8/8/8/R7/8/8/K3K3 w - - 0 1'
4
$ wyl perft any_kings.wyl 1 '7k/8/8/8/8/8/8/R7 w - - 0 1'
14

# If Black is in check already, a quiet move can mate.
$ wyl test chess/mate_in_1 --game unchecked.wyl 'R5k1/5ppp/8/8/8/8/7P/7K w - - 0 1'
true
