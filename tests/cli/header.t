# Generated headers compile anywhere without a warning, and agree with the test interpreter.

$ concepts='knight_fork skewer mate_in_1 mate_within_2'
$ for concept in $concepts; do wyl compile chess/$concept -o $concept.h; done
$ { wyl positions chess "$ROOT/examples/games.pgn" "$ROOT"/domains/chess/{knight_fork,skewer}.fen
>   echo 'k7/8/2K5/8/8/8/8/7R w - -'; echo '8/8/8/8/8/8/8/8 w - -'; echo 'k7/8/8 w'
>   wyl positions chess "$ROOT/examples/games.pgn"; } > positions
$ for concept in $concepts; do wyl test --slow chess/$concept < positions > $concept 2> /dev/null; done
[2]
$ paste $concepts | sed 's/^error.*/error/' > expected; sort expected | uniq -c
      2 error
     96 false	false	false	false
      1 false	false	false	true
      2 false	false	true	true
      2 false	true	false	false
      6 true	false	false	false

$ strict='-Wall -Wextra -pedantic -Werror -I.'
$ agrees() { "$@" $strict "$ROOT/tests/programs/answers.c" -o answers && ./answers < positions | cmp - expected; }
$ agrees tcc -std=c99
$ agrees gcc -std=c99 -O1 -fsanitize=undefined -fno-sanitize-recover=all
$ agrees clang++ -x c++ -std=c++11 -march=native
$ for compiler in 'gcc -std=c99' 'clang -std=c99' 'g++ -x c++' 'clang++ -x c++'; do
>     for machine in '' -march=native; do
>         $compiler $machine $strict -fsyntax-only "$ROOT/tests/programs/answers.c" || echo $compiler
>     done
> done

# Other games, other prefixes, a concept in two headers, and a header twice, in one program.
$ wyl compile checkers/trap checkers/trap_in_2 -o traps.h
$ wyl compile checkers/trap -o trap.h
$ wyl compile checkers/trap --prefix my_ -o mine.h
$ printf '#include "%s.h"\n' traps trap mine skewer traps > unused.c
$ cat unused.c - > used.c <<'END'
> int main(void)
> {
>     wyl_checkers_position p;
>     my_checkers_position q;
>     return !(wyl_checkers_parse(&p, "W:W25:BK17") && wyl_checkers_trap_in_2(&p) &&
>              !wyl_checkers_trap(&p) && my_checkers_parse(&q, "B:W10:B2") && my_checkers_trap(&q));
> }
> END
$ for compiler in tcc 'gcc -std=c99' 'clang++ -x c++'; do
>     $compiler $strict used.c unused.c -o used && ./used || echo $compiler
> done

# What is not called costs nothing, and nothing is asked of a library.
$ gcc -O2 -c unused.c; size unused.o | awk 'NR == 2 { print $4 }'
0
$ grep -h '^#include' skewer.h | grep -v intrin | sort -u
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

# Equal input gives equal bytes, wherever it lies.
$ mkdir -p a b/c; cp "$ROOT/domains/chess/skewer.wyl" a; cp a/skewer.wyl b/c
$ cmp <(cd a; wyl compile skewer.wyl) <(cd b/c; wyl compile "$PWD/skewer.wyl")
$ wyl compile chess/mate_within_2 | cmp - mate_within_2.h
