# What every command that writes does on a full disk, a closed pipe, an interrupt and a bad cache.

$ trap=$ROOT/domains/checkers/trap
$ writers=("learn checkers trap $trap.fen" 'compact checkers/trap --pieces 2' 'compile checkers/trap'
>     'generate checkers/trap --pieces 2' 'derive integration int(cos(x)^3,x)'
>     'derive tictactoe --depth 1' 'build checkers/trap')
$ printers=("${writers[@]::6}" 'build checkers/trap -o -' 'explain checkers/trap B:W10:BK2 --svg -'
>     "scan checkers/trap $trap.fen --format "{text,fen,json,csv,pgn,html} "positions checkers $trap.fen"
>     'test checkers/trap B:W10:BK2' 'show checkers' 'perft checkers 1' 'check checkers/trap --dump c')

# With no room, an old file stays as it was, a new one is not begun, and the status is 2.
$ mkdir full; echo 'use checkers' > full/old
$ for command in "${writers[@]/%/ -o}" 'explain checkers/trap B:W10:BK2 --svg'; do
>     for file in old new; do
>         (ulimit -f 0; wyl $command full/$file 2>&1; echo "status $?") | grep -o -e 'File too large' -e '^status.*' | xargs
>     done
> done | uniq -c; ls -A full "$TMPDIR" | grep -v :; cat full/old
     16 File too large status 2

old
use checkers
$ for command in "${printers[@]}"; do
>     { wyl $command 2>&1 > /dev/full; echo "status $?"; } | grep -o -e 'No space left' -e '^status.*' | xargs
> done | uniq -c
     19 No space left status 2

# A closed pipe ends a command silently, by its signal.
$ mkfifo pipe; exec 7<> pipe 8> pipe 7<&-
$ for command in "${printers[@]}"; do
>     { env --default-signal=PIPE wyl $command 2>&1 >&8; echo "status $?"; } | grep -e 'error:' -e '^status'
> done | uniq -c
     19 status 141

# An interrupt leaves the old file, and nothing beside it. The pipe holds each command in mid-course.
$ mkfifo slow.wyl
$ for command in 'generate slow.wyl --pieces 3' 'compact slow.wyl --pieces 3' 'compile slow.wyl --pieces 3' 'build slow.wyl'; do
>     env --default-signal=INT wyl $command -o full/old &
>     { cat "$trap.wyl" && kill -INT $!; } > slow.wyl; wait $!; echo "status $?"
> done | uniq -c; ls -A full; cat full/old
      4 status 130
old
use checkers

# No command but a lesson that extends it replaces a file that keeps examples, even one with an error.
$ sed 's/forall/for all/' "$trap.wyl" > mine.wyl; cp mine.wyl before
$ for command in "${writers[@]:1}"; do wyl $command -o mine.wyl 2>&1 | grep -a error:; done | uniq -c
      6 wyl: error: mine.wyl was not replaced: this command did not write it; choose another file, or add --force to replace it
$ wyl ${writers[0]} -o mine.wyl 2>&1 | tail -n 1; cmp mine.wyl before
wyl: note: mine.wyl was left as it is, since a lesson can only extend it
$ for again in 1 2; do wyl ${writers[4]} -o cube.wyl &> said || cat said; done

# The cache is private, and a damaged entry, or a file in its place, changes no answer.
$ perft() { WYL_CC=gcc wyl perft tictactoe 3; }
$ perft & perft; wait; stat -c %a "$XDG_CACHE_HOME/wyl"
504
504
700
$ truncate -s 5000 "$XDG_CACHE_HOME"/wyl/*.so; perft
504
$ XDG_CACHE_HOME=$PWD/before perft
504
