# `wyl check`. All that is built in passes, and silently. The chess variants, draughts, xiangqi and shogi
# are left to tests/cli/variants.t, and to variants.sh and notations.sh in tests/data.

$ shopt -s extglob
$ sample "$ROOT"/domains/!(chess960|crazyhouse|atomic|antichess|threecheck|kingofthehill|horde|racingkings|draughts|xiangqi|shogi)/*.wyl | xargs -d '\n' wyl check

$ cat > mate.wyl <<'END'
> use chess
> concept mates
>     exists move
>     goal mate
>     example "7k/8/6K1/8/8/8/8/R7 w - -"
>     example "7k/8/8/8/8/8/8/RK6 w - -"
>     example "7k/8/8/8/8/8/8/8 w - -"
>     near_miss "7k/8/6K1/8/8/8/8/1Q6 w - -"
> END
$ wyl check mate.wyl
mate.wyl:6:13: error: 'mates' is false of this example
    6 |     example "7k/8/8/8/8/8/8/RK6 w - -"
      |             ^~~~~~~~~~~~~~~~~~~~~~~~~~
hint: 'wyl explain' shows why
mate.wyl:7:13: error: illegal position: the rules demand that each side has one king
    7 |     example "7k/8/8/8/8/8/8/8 w - -"
      |             ^~~~~~~~~~~~~~~~~~~~~~~~
mate.wyl:8:15: error: 'mates' is true of this near miss
    8 |     near_miss "7k/8/6K1/8/8/8/8/1Q6 w - -"
      |               ^~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: 'wyl explain' shows why
[2]

$ sed 's/^start .*/start "B:W1:B12"/' "$ROOT/domains/checkers/checkers.wyl" > start.wyl
$ wyl check absent.wyl start.wyl chess
wyl: error: cannot read 'absent.wyl': No such file or directory
wyl: error: start.wyl: the start position: illegal position: the rules demand that no man stands on its crowning row
[2]

# Each stage is a text of its own, and the last is C.
$ for stage in syntax program guard plan ir c; do wyl check chess/skewer --dump $stage > $stage; done
$ cksum syntax program guard plan ir c | awk '$2 > 0 { print $1 }' | sort -u | wc -l
6
$ cc -x c -fsyntax-only c
$ wyl check chess --dump ast
wyl: error: --dump must be syntax, program, guard, plan, ir or c, not 'ast'
[2]
