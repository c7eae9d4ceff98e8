# No name or text in a `.wyl` file, and no file's name, reaches a compiler as code.

$ cat > '-a*b??.wyl' <<'END'
> game long
> board 4 x 4
> sides if, while
> pieces side, EOF, int, NULL, class, errno, uint64_t, used, side_, the_EOF, p, unix, _Bool
> directions return(0, 1), do(1, 0), void(0, -1), this(-1, 0)
> flag next(sq) for one move
> counter block each
> action static(from, to) when own at from, from -_-> to, empty to
>     then move from -> to, flag next at to, set own block = own block + 1
> action play(from, over, to) when own at from, from -switch-> over -switch-> to, enemy at over, empty to
>     chain from -> to gathering over then move from -> to, remove over
> note typedef(rule_step, unit_move) when own at rule_step, rule_step -_-> unit_move, enemy at unit_move
> goal goal when not own at _
> end when goal
> valid "*/ #error one ??/ %s%n @g \" \\" when count(sq: own at sq) < 17
> END
$ mkdir 'x*' && mv -- -a*.wyl 'x*/$(touch run).wyl'
$ cat > ./-c.wyl <<'END'
> use "x*/$(touch run).wyl"
> concept int # */ #error two /* ??/
>     forall static(to: rule_step) # \
>     exists play(over: rule_step) # *\
>     # / #error three @g %s%n
>     goal goal
> concept settle exists play goal goal
> concept NULL exists static holds own side at _ exists play goal goal
> concept spelling holds own EOF at main, enemy int at stdin, main -return-> stdin
> END
$ wyl check -- x*/*.wyl -c.wyl
$ position='4/4/1e2/1S2 i'
$ for compiler in tcc gcc; do WYL_CC=$compiler wyl test -- -c.wyl "$position"; done
false	true	false	false
false	true	false	false
$ wyl test --slow -- -c.wyl "$position"
false	true	false	false
$ wyl build -o -built -- -c.wyl && ./-built test "$position"
false	true	false	false

$ accepted() {
>     for compiler in 'gcc -std=c99' 'clang -std=gnu2x -march=native' 'g++ -x c++'; do
>         printf '#include <%s.h>\n' stdio stdlib errno assert | cat - "$@" |
>             ${compiler/-std/-x c -std} -Wall -Wextra -Werror -Wno-unused-function -fsyntax-only -
>     done
> }
$ wyl compile -o -c.h -- -c.wyl && wyl compile --prefix WYL_ -o upper.h -- -c.wyl && accepted ./-c.h upper.h
$ find . -name run

# A concept is refused if its function would have the name of another part of the header.
$ concepts() { echo 'use "x*/$(touch run).wyl"' && printf 'concept %s exists static exists play goal goal\n' "$@"; }
$ for name in parse block block_get position line; do
>     concepts $name > one.wyl; wyl compile one.wyl
> done
wyl: error: the concept 'parse' would be wyl_long_parse in C, as something else in the header is; rename it
wyl: error: the concept 'block' would be wyl_long_block in C, as something else in the header is; rename it
wyl: error: the concept 'block_get' would be wyl_long_block_get in C, as something else in the header is; rename it
wyl: error: the concept 'position' would be wyl_long_position in C, as something else in the header is; rename it
wyl: error: the concept 'line' would be wyl_long_line in C, as something else in the header is; rename it
[2]
$ concepts win win_block > two.wyl; wyl compile two.wyl
wyl: error: the concept 'win_block' would be wyl_long_win_block in C, as something else in the header is; rename it
[2]
$ wyl test two.wyl "$position"
false	false
$ wyl compile checkers/trap --prefix in
wyl: error: --prefix must be a letter, up to 61 letters, digits or '_', and a last '_', not 'in'
[2]

# A game may have the name of one of the header's helpers.
$ for name in lanes line steps position; do
>     printf 'game %s extends tictactoe\nconcept int exists any goal loss\n' $name > game.wyl
>     wyl compile game.wyl -o $name.h
> done; accepted {lanes,line,steps,position}.h

# So too in a domain of terms.
$ cat > terms.wyl <<'END'
> terms tree
> constructors if(term), EOF(int, given1)
> class case = x when x in symbol
> rule return: if(NULL) -> NULL
> goal in case
> END
$ wyl derive terms.wyl 'if(if(y))' --name while -o while.wyl &> /dev/null && wyl test while.wyl 'if(if(z))' 'if(z)'
true
false
$ wyl compile while.wyl -o while.h && accepted while.h
$ sed -i 's/concept while/concept tree_root/' while.wyl; wyl compile while.wyl
wyl: error: the concept 'tree_root' would be wyl_tree_tree_root in C, as something else in the header is; rename it
[2]

# The letters of a notation are letters.
$ echo "game quote board 2 x 2 action put(to) when empty to then put own at to notation fen first = \"'\"" > quote.wyl
$ wyl compile quote.wyl 2>&1 | head -n 1
quote.wyl:1:85: error: 'first' needs one letter
