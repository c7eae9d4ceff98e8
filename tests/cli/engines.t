# scan --engine, with real engines and with broken ones.

$ cat >club.pgn <<'END'
> [Event "a mate is missed"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 Nxh5 *
>
> [Event "a recapture"] 1. e4 d5 2. exd5 Qxd5 3. Qf3 Qxf3 4. Nxf3 *
>
> [Event "the rook is not enough"] [FEN "r3k3/5ppp/8/1N6/7q/8/5PPP/6K1 w - - 0 1"] *
>
> [Event "far ahead"] [FEN "4k3/8/8/7n/8/8/PPP5/1K1Q3R w - - 0 1"] 1. Qxh5+ *
>
> [Event "mate in two"] [FEN "r5k1/5ppp/8/q7/8/8/4RPPP/4R1K1 w - - 0 1"] 1. h3 *
>
> [Event "a skewer"] [FEN "4k2q/8/8/8/8/8/R7/1K6 w - - 0 1"] 1. Kc2 *
> END
$ show() { python3 -c 'import json, sys
> for m in map(json.loads, sys.stdin):
>     print(m.get("game"), m.get("next_move"), m["proofs"][0]["outcome"], *m["proofs"][0]["solution"])'; }
$ scan() { wyl scan chess/short_win club.pgn --nodes 3000 -j 1 "$@"; }

# Game 2 has only a recapture, game 3's fork leaves White behind, and in game 4 many moves win.
# Debian's folder of games need not be on the PATH.
$ PATH=$OUT:/usr/bin:/bin scan --engine stockfish --unique --format json | show
1 d3 missed Qxf7#
5 h3 missed Re8+ Rxe8 Rxe8#
6 Kc2 missed Ra8+ Kf7 Rxh8
$ scan --engine fairy-stockfish --format json | tee one.json | show
1 d3 missed Qxf7#
1 Nxh5 played Nxh5
4 Qxh5+ played Qxh5+
5 h3 missed Re8+ Rxe8 Rxe8#
6 Kc2 missed Ra8+ Kd7 Rxh8

# Where the loser is to move, the exercise starts after that move.
$ wyl scan chess/knight_fork "$ROOT/examples/games.pgn" --engine fairy-stockfish --nodes 3000 --unique --limit 1 --format json | show

# Each thread has a process, which is started with no shell. The results are the same, and no process is left.
$ printf '#!/bin/sh\necho $$ >>pids\nexec /usr/games/fairy-stockfish\n' >'an engine;'; chmod +x 'an engine;'
$ scan --engine './an engine;' --format json -j 3 club.pgn | cmp - <(cat one.json one.json)
$ (($(wc -l <pids) <= 3)); ls -d $(sed 's,^,/proc/,' pids) 2>/dev/null | wc -l
0

# An engine with no MultiPV is asked for the second move by `searchmoves`.
$ printf '#!/bin/sh\n/usr/games/fairy-stockfish | grep --line-buffered -v MultiPV\n' >single; chmod +x single
$ scan --engine ./single --unique --missed --format json | show
1 d3 missed Qxf7#
5 h3 missed Re8+ Rxe8 Rxe8#
6 Kc2 missed Ra8+ Kd7 Rxh8

# The rule file names the variant. Here the third check wins, which an engine for chess would not see.
$ printf 'use threecheck\nconcept wins exists any goal mate\n' >wins.wyl
$ echo '3qk3/8/8/8/8/8/8/4KB2 w - - 1+3 0 1' | wyl scan wins.wyl --engine fairy-stockfish --nodes 500 --format json | show
None None None Bb5#

# A mock answers `uci` and `isready`, and runs its script for each `go`.
$ mock() { printf '#!/bin/sh\necho $$ >>pids\nwhile read -r word _; do case $word in
>     uci) echo uciok;; isready) echo readyok;; go) %s;; esac; done\n' "$1" >mock; chmod +x mock; }
$ printf '7k/8/6K1/8/8/8/8/R7 w - - 0 %s\n' 1 2 3 >mates.fen
$ try() { wyl scan chess/mate_in_1 mates.fen --format fen -j 1 --engine "$@"; }

$ try no-such-engine; try ./mates.fen
wyl: error: the engine 'no-such-engine' is not on the PATH or in /usr/games/
wyl: error: the engine './mates.fen' is not an executable file
[2]
$ try true; try yes; try cat --engine-timeout 2
wyl: error: the engine 'true' ended without saying 'uciok'
wyl: error: the engine 'yes' printed too much without saying 'uciok'; its last line was "y"
wyl: error: the engine 'cat' took 2 s without saying 'uciok'; its last line was "uci"
[2]
$ mock true; wyl scan wins.wyl mates.fen --engine ./mock
wyl: error: the engine './mock' does not play threecheck
[2]

# The matches before a failure are kept.
$ mock '[ $((n += 1)) = 2 ] && echo oops && kill -9 $$; echo info score mate 1; echo bestmove a1a8'; try ./mock
7k/8/6K1/8/8/8/8/R7 w - - 0 1
mates.fen:2: error: the engine './mock' ended without saying 'bestmove'; its last line was "oops"
[2]
$ mock 'trap "" TERM; sleep 60 & echo $! >>pids; wait'; try ./mock --engine-timeout 2
mates.fen:1: error: the engine './mock' took 2 s without saying 'bestmove'
[2]
$ mock 'echo info score cp 1; printf "bestmove e2e4\\033\\n"'; try ./mock
mates.fen:1: error: the engine './mock' gave the illegal move "e2e4?"
[2]
$ mock 'echo info score cp many; echo bestmove a1a8'; try ./mock
mates.fen:1: error: the engine './mock' gave a move but no score
[2]
$ mock 'echo info score mate 1; echo bestmove a1a8'; try ./mock --unique
mates.fen:1: error: the engine './mock' gives no second move, either with MultiPV or with searchmoves
[2]
$ ls -d $(sed 's,^,/proc/,' pids) 2>/dev/null | wc -l
0
