# The frame around the commands.

$ wyl --version
wyl 0.1.0

$ wyl --help | grep -c -e '^usage: wyl COMMAND' -e '^  perft  ' -e ' chess/skewer_attack' -e ' checkers '
4

$ wyl 2> said
[2]
$ wyl help | cmp - said

$ wyl perft --help
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]

Prints the number of sequences of DEPTH legal moves, from POSITION or from the
start. It uses one thread and no hashing.

Options:
      --divide             first print the count after each first move
  -h, --help               print this help

Example:
  wyl perft chess 5

# Every command's help has an example, and fits a terminal.
$ for command in $(wyl --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
>     wyl help $command > help
>     grep -A9 '^Example:' help | grep -q "wyl $command" || echo "$command has no example"
>     grep -v -e '^usage' -e '^  wyl' help | grep '.\{81\}'
> done; grep -c ^Options: help
1

$ wyl prefit chess 1
wyl: error: unknown command 'prefit'; did you mean 'perft'?
[2]
$ wyl frobnicate
wyl: error: unknown command 'frobnicate'; 'wyl --help' lists them
[2]
$ wyl perft chess
wyl: error: too few arguments
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]
See 'wyl perft --help'.
[2]
$ wyl perft chess 1 8/8/8/8/8/8/8/8 w - -
wyl: error: unexpected argument 'w' (a position needs quotes around it)
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]
See 'wyl perft --help'.
[2]
$ wyl perft chess 1 --hash
wyl: error: unknown option '--hash'
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]
See 'wyl perft --help'.
[2]
$ wyl perft chess 1 -x
wyl: error: unknown option '-x'
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]
See 'wyl perft --help'.
[2]
$ wyl perft chess 1 --divide=2
wyl: error: --divide takes no value
usage: wyl perft DOMAIN DEPTH [POSITION] [--divide]
See 'wyl perft --help'.
[2]
$ wyl compile chess/skewer -o
wyl: error: --output needs a value (OUT.h)
usage: wyl compile CONCEPT... [SCOPE] [--method M] [-o OUT.h] [OPTION]...
See 'wyl compile --help'.
[2]

# Options stand anywhere, until `--`.
$ wyl perft --divide checkers 1 | wc -l
8
$ echo 'use chess' > --divide.wyl; wyl perft -- --divide.wyl 1
20

$ wyl --version > /dev/full
wyl: error: cannot write standard output: No space left on device
[2]

# Colour is for a terminal alone.
$ coloured() { TERM=xterm script -qc "env $1 wyl frobnicate" /dev/null | grep -c $'\e'; }
$ coloured NO_COLOR=
1
$ coloured NO_COLOR=1
0
[1]

# The same answer from each compiler, and from the cache.
$ for compiler in tcc gcc clang '' gcc; do WYL_CC=$compiler wyl perft checkers 4; done | uniq
1469
$ WYL_CC=no-such-cc wyl perft checkers 4
wyl: error: WYL_CC is 'no-such-cc', but there is no such program
[2]
$ WYL_CC= PATH=/nowhere "$OUT/wyl" perft checkers 4
1469

# An edit to the rules is not hidden by the cache.
$ cp "$ROOT/domains/checkers/checkers.wyl" mine.wyl
$ WYL_CC=gcc wyl perft mine.wyl 1 B:W18:B1,14
1
$ sed -i '/^turn /d' mine.wyl; WYL_CC=gcc wyl perft mine.wyl 1 B:W18:B1,14
4
