# The trained methods of `wyl compile`: each header is exact, and each says when it fell short.

$ agrees() {
>     "${@:4}" -Wall -Wextra -pedantic -Werror -I. -DHEADER='"made.h"' -DGAME=wyl_$1 -DCONCEPT=$2 \
>         "$ROOT/tests/programs/verdicts.c" -o verdicts && ./verdicts < positions | cmp - $3
> }
$ echo 'use checkers concept every holds any at _' > every.wyl
$ { wyl generate every.wyl --pieces 2; wyl generate checkers/trap --pieces 3 | awk 'NR % 9 == 0'; } > positions
$ wyl test --slow checkers/trap < positions > expected; sort -u expected | xargs
false true
$ for method in backprop arp shared aq candidates; do
>     wyl compile checkers/trap --pieces 2 --method $method -o made.h; agrees checkers trap expected tcc -std=c99
> done
wyl: warning: on 'trap', the method 'candidates' cannot express it; exceptions make it exact: 950

# With the invented terms, under other compilers.
$ wyl compile checkers/trap --pieces 2 --method aq --with-terms -o made.h; agrees checkers trap expected clang++ -x c++
$ wyl compile checkers/trap --pieces 2 --method backprop --with-terms -o made.h
$ agrees checkers trap expected gcc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all

# A network that is stopped early is exact too.
$ wyl compile checkers/trap --pieces 2 --method arp --steps 1 -o made.h 2>&1 | sed 's/[0-9]*$/N/'
wyl: warning: on 'trap', the method 'arp' did not converge; exceptions make it exact: N
$ agrees checkers trap expected tcc

# The seed decides the header.
$ network() { wyl compile checkers/trap --pieces 2 --method backprop --hidden 32 "$@"; }
$ network --seed 5 > made.h; network --seed 5 | cmp - made.h; network --seed 6 | cmp -s - made.h
[1]

# Its three loops over the hidden units that do arithmetic are vectorised.
$ printf '#include "made.h"\nbool f(const wyl_checkers_position *p) { return wyl_checkers_trap(p); }\n' > use.c
$ gcc -O2 -c use.c -fopt-info-vec-optimized 2>&1 | cut -d: -f2 | sort -nu | while read -r line; do
>     sed -n "$((line + 1))s/^ *//p" made.h; done | grep 'sums\[j\] [+<]\|total'
sums[j] = (int16_t)(sums[j] + row[j]);
int16_t sum = (int16_t)(sums[j] < 0 ? 0 : sums[j]);
total += (int32_t)activity[j] * weights[j];

# Two concepts share one hidden layer.
$ wyl compile checkers/trap checkers/trap_in_2 --pieces 2 --method shared -o made.h
$ gcc -E made.h | grep -c 'void wyl_hidden_'
1
$ agrees checkers trap expected tcc
$ wyl test --slow checkers/trap_in_2 < positions > expected; agrees checkers trap_in_2 expected clang++ -x c++

# One complex can say this, so candidate elimination needs no exception. It asks who is playing.
$ echo 'use tictactoe concept centre holds own at b2, playing noughts' > centre.wyl
$ wyl compile centre.wyl --pieces 3 --method candidates -o made.h
$ printf '%s\n' '3/1o1/3 o' '3/1x1/3 x' '3/1o1/3 x' 'x2/1o1/x2 o' > positions
$ printf '%s\n' true false false true > expected; agrees tictactoe centre expected gcc -std=c99

# A concept with no instance in the scope.
$ wyl compile tictactoe/fork --pieces 1 --method backprop --with-terms -o made.h
$ wyl test --slow tictactoe/fork < positions > expected; agrees tictactoe fork expected tcc

$ refused() { wyl compile checkers/trap "$@" -o refused.h 2>&1 | head -n 1; test ! -e refused.h; }
$ refused --method shared
wyl: error: training needs a scope, since 'trap' states no material
$ refused --pieces 2 --method aq --hidden 16
wyl: error: --hidden and --steps are for --method backprop, arp, arp_plain or shared
$ refused --pieces 2 --with-terms
wyl: error: --with-terms and --seed are for a --method that is trained
$ refused --pieces 2 --method arp --hidden 513
wyl: error: --hidden must be a whole number from 1 to 512, not '513'
