# A built program answers as wyl does, whichever compiler made it, and needs only libc.

$ cp "$ROOT/examples/games.pgn" .; wyl positions chess games.pgn > positions; echo 8/8 >> positions
$ kiwipete='r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -'
$ needs() { ldd "$1" | awk '/=>/ { print $1 }'; }
$ answers() { $1 < positions; $2 games.pgn positions; $2 -c -j 3 < games.pgn; $3 3 "$kiwipete" --divide | sort; }
$ both='chess/knight_fork --also chess/mate_in_1'
$ answers "wyl test $both" "wyl scan $both" 'wyl perft chess' > expected 2>&1
$ sed -i 's/ ; .*//' expected; grep -c -e true -e '^97862$' expected
4
$ for compiler in tcc gcc clang; do
>     WYL_CC=$compiler wyl build chess/knight_fork chess/mate_in_1 -o $compiler.exe && needs $compiler.exe
>     answers "./$compiler.exe "{test,scan,perft} 2>&1 | cmp - expected
> done
libc.so.6
libc.so.6
libc.so.6

$ mv tcc.exe tactics; ./tactics --help
usage: tactics COMMAND [ARGUMENT...]

The rules of one game, and recognizers for its concepts, as built by wyl.

Commands:
  test        say whether a concept is true of each position
  scan        find a concept in files of games or positions
  tag         list the concepts that each puzzle or game has
  perft       count the sequences of moves of a given length

Game: chess
Concepts: knight_fork mate_in_1

'tactics COMMAND --help' says more, and 'tactics --version' gives the version.
$ ./tactics scan --help
usage: tactics scan [FILE...]

Prints each position that matches, with where it stands. A FILE is uncompressed
FEN, EPD, PGN, PDN, or CSV with no quotes; -, or no FILE, is standard input.
The status is 1 if nothing matched, and 2 on an error.

Options:
      --only NAME          use this concept alone
      --format FORMAT      text (the default) or fen
  -c, --count              print only the number of positions that match
      --tally              print only each concept's name and number
  -j, --jobs N             use N threads; the default is one for each core
  -h, --help               print this help
$ ./tactics test '4k3/1q6/3N4/8/8/8/8/6K1 b - -' 8/8
true	false
tactics: error: position '8/8': expected 8 ranks with / between them
error
[2]
$ ./tactics scan games.pgn --tally
knight_fork	2
mate_in_1	1
$ ./tactics scan games.pgn --only mate_in_1 --format fen
r1b1kbnr/pppp1Npp/8/8/3nq3/8/PPPPBP1P/RNBQKR2 b Qkq - 1 7
$ ./tactics scan --only skewer
tactics: error: --only must be knight_fork or mate_in_1, not 'skewer'
[2]
$ ./tactics scan /dev/null
/dev/null: warning: it holds no position
[1]
$ gzip < games.pgn | ./tactics scan
(standard input): error: this program cannot read gzip files; decompress it first
[2]
$ tar -cf games.tar games.pgn && echo '{"moves":"e4"}' > games.json && printf 'id,moves\n1,"e4"\n' > games.csv
$ ./tactics scan games.tar games.json games.csv
games.tar: error: this program cannot read tar files; unpack it first
games.json: error: this program does not read JSON; `wyl positions` does
games.csv:2: error: game 1: this program does not read quoted cells; wyl does
[2]
$ mkdir wide && iconv -t UTF-16 games.pgn > wide/games.pgn && ./tactics scan -c wide | cmp - <(./tactics scan -c games.pgn)
$ ./tactics perft
tactics: error: too few arguments
usage: tactics perft DEPTH [POSITION] [--divide]
See 'tactics perft --help'.
[2]

# A game alone, from a file that is gone when the program runs. With no compiler, libtcc links it.
$ cp "$ROOT/domains/checkers/checkers.wyl" mine.wyl
$ WYL_CC= PATH=/nowhere "$OUT/wyl" build mine.wyl -o mine; rm mine.wyl
$ ./mine perft 7; ./mine test B:W10:B2; echo '1. 11-15 23-19 *' | ./mine scan -c
179740
true
3

# Only a program that is not portable is tuned to this processor. Equal input gives equal bytes.
$ printf '#!/bin/sh\necho "$@" | grep -c -e -march=native\nexec gcc "$@"\n' > spy; chmod +x spy
$ echo 'game tiny board 2 x 2 action place(to) when empty to then put own at to' > tiny.wyl
$ WYL_CC=./spy wyl build tiny.wyl -o tuned
wyl: note: 1
$ for name in one two; do WYL_CC=./spy wyl build tiny.wyl --portable -o $name; done; cmp one two; ./one perft 4
wyl: note: 0
wyl: note: 0
24

# Names of files stay names.
$ mkdir -- -tmp; cp tiny.wyl './-$(touch x) "a".wyl'
$ TMPDIR=-tmp WYL_CC=gcc wyl build -o '-o `touch x`;' -- '-$(touch x) "a".wyl'; './-o `touch x`;' perft 2
12
$ ls -A -- -tmp; test -e x
[1]

# A failure leaves the old program, and nothing else.
$ wyl build chess
wyl: error: -o must name the file to make
usage: wyl build CONCEPT...|DOMAIN -o PROGRAM [--portable] [--shared]
See 'wyl build --help'.
[2]
$ wyl build tiny.wyl -o ./tiny.wyl
wyl: error: writing ./tiny.wyl would overwrite a file that is being compiled
[2]
$ wyl build tiny.wyl --shared -o mine
wyl: error: --shared needs a system compiler, such as gcc or clang
[2]
$ WYL_CC=no-such-cc wyl build tiny.wyl -o mine
wyl: error: WYL_CC is 'no-such-cc', but there is no such program
[2]
$ WYL_CC=false wyl build tiny.wyl -o mine
wyl: error: WYL_CC is 'false', but it failed
[2]
$ TMPDIR=nowhere wyl build tiny.wyl -o mine
wyl: error: cannot make a folder in nowhere: No such file or directory
[2]
$ printf '#!/bin/sh\nkill -TERM $PPID\nexit 1\n' > cc; chmod +x cc
$ { WYL_CC= PATH=. "$OUT/wyl" build tiny.wyl -o mine; } 2> /dev/null
[143]
$ ./mine perft 1; ls -A "$TMPDIR"
7
$ printf '#!/bin/sh\nexit 1\n' > cc; WYL_CC= PATH=. "$OUT/wyl" build tiny.wyl -o mine; ./mine perft 1
wyl: warning: ./cc failed, so libtcc builds the program, which will be slower
4
