# `verify` and `check` find compiled rules that are wrong.

# `zero VALUE` and `zero TABLE ENTRY` make a compiler that zeroes one entry of a step table: the first
# that has that value, or the nonzero one with those ordinals.
$ cat > zero.awk <<'END'
> /^static const .*_from_/ { tables++; entries = 0; inside = 1; print; next }
> /^}/ { inside = 0 }
> inside { gsub(/,/, ", "); for (i = 1; i <= NF; i++)
>     if (!done && $i != "0," && (entry ? tables == table && ++entries == entry : $i == table ",")) {
>         $i = "0,"; done = 1 } }
> { print }
> END { exit !done }
> END
$ zero() {
>     export WYL_CC=$PWD/cc_$1_$2
>     printf '#!/bin/sh\nawk -v table=%s -v entry=%s -f "%s/zero.awk" > "$0.c" && cc "$@" -O0 < "$0.c"\n' \
>         "$1" "$2" "$PWD" > "$WYL_CC"
>     chmod +x "$WYL_CC"
> }
$ first() { "$@" > out 2>&1; local status=$?; head -n 1 out; return $status; }
$ status() { "$@" > /dev/null 2>&1; echo -n "$? "; }

# A knight on a1 has no moves. The recognizer and the test interpreter agree, and are both wrong.
$ printf 'use chess\nconcept leaps exists move(piece: knight, to: x) holds enemy knight at x\n' > leaps.wyl
$ zero 0x20400
$ echo '7k/8/8/8/8/8/8/N6K w - -' | first wyl verify leaps.wyl
7k/8/8/8/8/8/8/N6K w - - 0 1	moves: only the reference gives move(piece: knight, from: a1, to: c2, dir: ene, takes: none, becomes: none)
[1]
$ tail -n 1 out
leaps: 0 true, 1 false, 0 unknown; 1 differ

# The same position, in the middle of more than can be compared. No other has a knight on a1 or a8.
$ WYL_CC=tcc wyl generate leaps.wyl --material KNvK | grep -Eiv '^N|/N[^/]* [wb]' | awk 'NR % 8 == 0' > many.fen
$ { cat many.fen; echo '7k/8/8/8/8/8/8/N6K w - -'; cat many.fen; } | wyl verify leaps.wyl 2> /dev/null |
>     grep N6K | cut -f 1
7k/8/8/8/8/8/8/N6K w - - 0 1

# A legal move of a game is refused. That is a difference, and not a fault of the file.
$ echo '1. Nc3 e5 2. a4 e4 3. Ra3 d5 4. Na2 d4 5. Nc3 a6 6. Ne4 a5 7. Nc5 h6 8. Nb3 h5 9. Na1 h4 10. Nb3 *' > game.pgn
$ status wyl verify leaps.wyl game.pgn; echo
1 

$ status wyl verify leaps.wyl --material KNvK; status wyl check leaps.wyl; echo
1 2 

# A king on h8 has no moves.
$ zero 0x40c0000000000000
$ wyl check chess 2>&1 | sed -E 's/".*"/POSITION/; s/^(hint:).*/\1/' | sort -u
hint:
wyl: error: chess: the compiled code differs from the reference evaluator in POSITION
$ status wyl verify chess/mate_in_1 --material KvK; echo
1 

# Each of the first step tables of checkers.
$ for table in {1..6}; do zero $table $((3 * table)); status wyl check checkers/trap
>     status wyl verify checkers/trap --pieces 2; done; echo
2 1 2 1 2 1 2 1 2 1 2 1 

# Functions that no table of moves touches.
$ spoil() {
>     export WYL_CC=$PWD/cc_$1
>     printf '#!/bin/sh\n{ echo "#define %s unused"; cat; echo "#undef %s"; echo "long %s() { return 0; }"; } | cc "$@" -O0\n' \
>         $1 $1 $1 > "$WYL_CC"
>     chmod +x "$WYL_CC"
> }
$ printf 'use checkers\nconcept crowned holds enemy king at _\n' > crowned.wyl
$ for name in in_goal holds term perft play; do
>     spoil wyl_$name; echo B:WK1:B26 W:WK9:B | tr ' ' '\n' | wyl verify crowned.wyl 2> /dev/null | head -n 1; done
B:WK1:B26	goal lose_material: reference true, compiled false
B:WK1:B26	crowned: slow false, fast true, block true
B:WK1:B26	fact outranks with p = king, q = none: reference 1, compiled 0
W:WK9:B	perft 1: reference 4, compiled 0
B:WK1:B26	reading step(piece: man, from: 26, to: 31): reference "W:WK1:BK31", compiled no move
$ spoil wyl_invalid; wyl verify crowned.wyl --material MvK 2> /dev/null | cut -f 2 | sort -u
validity: reference fails "no man stands on its crowning row", compiled valid
