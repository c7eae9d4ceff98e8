# Domains of terms. The manual's commands print what it shows, and its C runs.

$ block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$ROOT/docs/papers/terms.md"; }
$ { echo "\$ cd '$PWD'"; block console; } > manual.t; "$ROOT/tests/run" manual.t | tail -n +2
7 passed, 0 failed
$ { block c | grep '^#'; echo '#include <stdio.h>'
>   echo 'int main(int count, char **words) { const char *text = words[1];'
>   block c | grep -v '^#'; echo '}'; } > main.c; tcc -run main.c 'int(cos(x)^9, x)'
these steps solve it

# The report's example, and its twin.
$ wyl derive integration 'int(cos(x)^7, x)' -o cosine.wyl
The solution
                  int(cos(x)^7, x)
  split_power     int(cos(x)^6 * cos(x), x)
  square          int((cos(x)^2)^3 * cos(x), x)
  cos_squared     int((1 - sin(x)^2)^3 * cos(x), x)
  substitute_sin  int((1 - sin(x)^2)^3, sin(x))
  multiply_out    int(0 + 1 * sin(x)^0 + -3 * sin(x)^2 + 3 * sin(x)^4 + -1 * sin(x)^6, sin(x))
  term_by_term    0 + 1 * (sin(x)^1 / 1) + -3 * (sin(x)^3 / 3) + 3 * (sin(x)^5 / 5) + -1 * (sin(x)^7 / 7)

The goal
                t when t in solved
Back through term_by_term
      in range  r
  (0) preimage  int(p, u) when p in expanded(u), u in variable
Back through multiply_out
      in range  int(q, u)
  (1) preimage  int(p^k, u) when p in poly(u), k in natural, u in variable
Back through substitute_sin
      in range  int(f^c, sin(x))
  (2) preimage  int(f^c * cos(x), x) when f in poly(sin(x)), c in natural, x in symbol
Back through cos_squared
      in range  int((1 - sin(x)^2)^c * cos(x), x)
  (3) preimage  int((cos(x)^2)^c * cos(x), x) when x in symbol, c in natural
Back through square
      in range  int((cos(x)^2)^{c / 2} * cos(x), x)
      new term  class from_0_by_2 = n when n >= 0, n mod 2 = 0
  (4) preimage  int(cos(x)^c * cos(x), x) when x in symbol, c in from_0_by_2
Back through split_power
      in range  int(cos(x)^{c - 1} * cos(x), x)
      new term  class from_1_by_2 = n when n >= 1, n mod 2 = 1
  (5) preimage  int(cos(x)^c, x) when x in symbol, c in from_1_by_2
$ wyl derive integration 'int(sin(x)^5, x)' --name sine 2> /dev/null | tee sine.wyl
use integration

class from_0_by_2 = n when n >= 0, n mod 2 = 0
class from_1_by_2 = n when n >= 1, n mod 2 = 1

concept sine
    preimage int(sin(x)^c, x) when x in symbol, c in from_1_by_2
    apply    split_power at int(here, _)
    apply    square at int(here * _, _)
    apply    sin_squared at int(here^_ * _, _)
    apply    substitute_cos
    apply    multiply_out at -here
    apply    term_by_term at -here
    goal     solved

    example "int(sin(x)^5, x)"
$ wyl derive integration 'int(cos(x)^7, x)' --term even --term odd --name odd_cosine 2> /dev/null |
>     cmp - "$ROOT/domains/integration/odd_cosine.wyl"
$ printf 'int(%s)\n' 'cos(x)^9, x' 'cos(t)^101, t' 'cos(x)^1, x' 'cos(x)^8, x' 'cos(x)^-3, x' 'sin(x)^7, x' \
>     'cos(x)^7, y' 'cos(2)^7, 2' 'cos(x)^n, x' > cases
$ wyl test cosine.wyl --also sine.wyl < cases | tee fast | paste - cases
true	false	int(cos(x)^9, x)
true	false	int(cos(t)^101, t)
true	false	int(cos(x)^1, x)
false	false	int(cos(x)^8, x)
false	false	int(cos(x)^-3, x)
false	true	int(sin(x)^7, x)
false	false	int(cos(x)^7, y)
false	false	int(cos(2)^7, 2)
false	false	int(cos(x)^n, x)
$ wyl test --slow cosine.wyl --also sine.wyl < cases | cmp - fast
$ wyl verify sine.wyl cases --random 1000
sine: 341 true, 668 false, 0 unknown; 0 differ
$ wyl check cosine.wyl sine.wyl
$ wyl explain cosine.wyl 'int(cos(x)^3, x)'
cosine is true
                  int(cos(x)^3, x)
  split_power     int(cos(x)^2 * cos(x), x)
  square          int((cos(x)^2)^1 * cos(x), x)
  cos_squared     int((1 - sin(x)^2)^1 * cos(x), x)
  substitute_sin  int((1 - sin(x)^2)^1, sin(x))
  multiply_out    int(0 + 1 * sin(x)^0 + -1 * sin(x)^2, sin(x))
  term_by_term    0 + 1 * (sin(x)^1 / 1) + -1 * (sin(x)^3 / 3)
this is in 'solved'
the steps solve int(cos(x)^c, x) when x in symbol, c in from_1_by_2
$ wyl explain cosine.wyl 'int(cos(x)^8, x)'
cosine is false
               int(cos(x)^8, x)
  split_power  int(cos(x)^7 * cos(x), x)
step 2, square at int(here * _, _), does not apply
the steps solve int(cos(x)^c, x) when x in symbol, c in from_1_by_2

# A concept is one step of a later search, which the rules alone cannot finish.
$ both='int(cos(x)^7 + cos(x)^5, x)'; wyl derive integration "$both" -o none.wyl
wyl: error: no solution within the budget: none of 5092 terms is in 'solved'
hint: --budget allows a longer search
[2]
$ wyl derive cosine.wyl "$both" -o both.wyl | sed '/^$/,$d' | tee steps | cut -c -50; head -n -2 both.wyl
The solution
          int(cos(x)^7 + cos(x)^5, x)
  sum     int(cos(x)^7, x) + int(cos(x)^5, x)
  cosine  0 + 1 * (sin(x)^1 / 1) + -3 * (sin(x)^3 
  cosine  0 + 1 * (sin(x)^1 / 1) + -3 * (sin(x)^3 
use "cosine.wyl"

concept both
    preimage int(cos(u)^c + cos(u)^c2, u) when u in symbol, c in from_1_by_2, c2 in from_1_by_2
    apply    sum
    apply    "cosine" at here + _
    apply    "cosine" at _ + here
    goal     solved

    example "int(cos(x)^7 + cos(x)^5, x)"
$ awk "function F(x) { return $(tail -n 1 steps | cut -d ' ' -f 4-) } BEGIN { x = 0.7
>      d = (F(x + 1e-5) - F(x - 1e-5)) / 2e-5 - cos(x)^7 - cos(x)^5; print d * d < 1e-12 }"
1
$ wyl test both.wyl 'int(cos(t)^3 + cos(t)^11, t)' 'int(cos(t)^3 + cos(t)^4, t)'; wyl verify both.wyl --random 1000
true
false
both: 356 true, 644 false, 0 unknown; 0 differ
$ wyl derive integration 'int(3 * sin(x)^5 - (cos(x)^3 + cos(x)^9), x)' --use sine.wyl --use both.wyl -o mixed.wyl > /dev/null
$ grep 'use\|preimage\|apply' mixed.wyl; wyl verify mixed.wyl --random 1000
use integration
use "sine.wyl"
use "both.wyl"
    preimage int(c * sin(u)^c2 - (cos(u)^c3 + cos(u)^c4), u) when c in integer, u in symbol, c2 in from_1_by_2, c3 in from_1_by_2, c4 in from_1_by_2
    apply    sum
    apply    both at _ - here
    apply    constant_factor at here - _
    apply    "sine" at _ * here - _
mixed: 344 true, 656 false, 0 unknown; 0 differ

# A concept that has a rule's name, like this `cosine`, is applied in quotes. One that is no help does no harm.
$ wyl derive cosine.wyl 'int(x^2, x)' 2> /dev/null | grep apply
    apply    power
$ wyl derive integration "$both" --use checkers/trap; wyl derive tictactoe --use cosine.wyl 2>&1 | head -n 1
wyl: error: 'integration' and 'checkers/trap' are of different games
wyl: error: --use is for terms

# A solution that fits one term only.
$ wyl derive integration 'int(sin(x)^3, x)' -o cube.wyl > /dev/null; grep preimage cube.wyl
wyl: warning: the shortest solution generalizes to one term only, apart from the names of its symbols: int(sin(x)^3, x)
hint: a larger problem of the same kind may need steps that are more general
    preimage int(sin(x)^3, x) when x in symbol
$ wyl derive sine.wyl 'int(sin(x)^3, x)' 2> /dev/null | grep preimage
    preimage int(sin(x)^c, x) when x in symbol, c in from_1_by_2

# The answers are right: their slopes are the integrands.
$ for f in 'cos(x)^7' 'sin(x)^5' '(2 - x)^3 * (x + 1)' '-(3 * cos(x))' '(sin(x) + 2)^2 * cos(x)'; do
>     rm -f f.wyl
>     answer=$(wyl derive integration "int($f, x)" -o f.wyl | sed '/^$/,$d' | tail -n 1 | cut -d ' ' -f 4-)
>     awk "function F(x) { return $answer } BEGIN { x = 0.7; d = (F(x + 1e-5) - F(x - 1e-5)) / 2e-5 - ($f)
>          print d * d < 1e-12 && F(x) != F(0.1) }"
> done
1
1
1
1
1

# That last preimage asks for a class of a term that is no part of the problem.
$ grep preimage f.wyl; wyl verify f.wyl --random 1000
    preimage int(f^c * cos(x), x) when f in poly(sin(x)), c in natural, x in symbol
f: 356 true, 644 false, 0 unknown; 0 differ

# Headers agree with the slow definition, and with a regular expression, on seeded random terms.
$ python3 - > random <<'END'
> import random
> random.seed(1)
> def odd(usual): return term(2) if random.random() < 0.15 else usual
> def term(depth):
>     shapes = ['x', 't', '-3', '5'] + depth * ['cos(@)', 'sin(@)', 'int(@, @)', '(@ * @)', '(@^@)', '(-@)']
>     first, *rest = random.choice(shapes).split('@')
>     return first + ''.join(term(depth - 1) + text for text in rest)
> for _ in range(1000):
>     v = random.choice('xt')
>     print(odd(f"int({odd(f'cos({odd(v)})')}^{odd(random.randint(-9, 40))}, {odd(v)})"))
> print('int(cos(x)^7, x'); print('cos(x, x)')
> END
$ wyl test --slow integration/odd_cosine < random > slow 2> /dev/null; sort slow | uniq -c
      2 error
    838 false
    162 true
$ paste slow random | sed -n 's/^true\t//p' | cmp - <(grep -x 'int(cos(\([xt]\))^[0-9]*[13579], \1)' random)
$ wyl compile integration/odd_cosine -o odd_cosine.h; wyl compile sine.wyl f.wyl cosine.wyl -o more.h
$ wyl compile f.wyl -o f.h; wyl compile checkers/trap -o trap.h; printf '#include "%s.h"\n' more f trap more > unused.c
$ for compiler in 'tcc -std=c99' 'gcc -std=c99 -O2' 'clang++ -x c++ -std=c++11'; do
>     $compiler -Wall -Wextra -pedantic -Werror -I. "$ROOT/tests/programs/integrals.c" unused.c -o integrals &&
>         ./integrals < random | cmp - slow || echo $compiler
> done
$ gcc -O2 -c unused.c; size unused.o | awk 'NR == 2 { print $4 }'; grep ^#include more.h
0
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

# A domain that divides by 3 gets terms of its own.
$ block wyl > sweets.wyl; mkdir out; wyl derive sweets.wyl 'share(10)' -o out/spare.wyl; head -n -2 out/spare.wyl
The solution
          share(10)
  taste   share(9)
  divide  each(3)

The goal
                t when t in fair
Back through divide
      in range  each({n / 3})
      new term  class from_3_by_3 = n when n >= 3, n mod 3 = 0
  (0) preimage  share(n) when n in from_3_by_3
Back through taste
      in range  share({n - 1})
      new term  class from_4_by_3 = n when n >= 4, n mod 3 = 1
  (1) preimage  share(n) when n in from_4_by_3
use "../sweets.wyl"

class from_3_by_3 = n when n >= 3, n mod 3 = 0
class from_4_by_3 = n when n >= 4, n mod 3 = 1

concept spare
    preimage share(n) when n in from_4_by_3
    apply    taste
    apply    divide
    goal     fair

    example "share(10)"
$ for n in {-5..13}; do echo "share($n)"; done > bags; wyl test out/spare.wyl < bags | paste - bags | grep true
true	share(4)
true	share(7)
true	share(10)
true	share(13)
$ wyl derive sweets.wyl 'share(4 + 5)' -o pooled.wyl | tail -n 1; wyl verify pooled.wyl --random 1000
  (1) preimage  share(a + b) when a in number, b in number, a + b >= 3, (a + b) mod 3 = 0
pooled: 152 true, 848 false, 0 unknown; 0 differ

# Steps can be edited, but a preimage that is stated must be theirs.
$ sed 's/apply    taste/& apply taste/' out/spare.wyl > out/edited.wyl; wyl check out/edited.wyl
out/edited.wyl:7:14: error: this is not the preimage of the steps
    7 |     preimage share(n) when n in from_4_by_3
      |              ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
hint: delete it, or write
    preimage share(n) when n >= 5, n mod 3 = 2
[2]
$ sed -i /preimage/d out/edited.wyl; wyl test out/edited.wyl 'share(10)' 'share(11)'; wyl check out/edited.wyl
false
true
out/edited.wyl:11:13: error: 'spare' is false of this example
   11 |     example "share(10)"
      |             ^~~~~~~~~~~
hint: 'wyl explain' shows why
[2]

# Files as people save them.
$ printf '\xef\xbb\xbf# integrals\r\n\r\n int( cos(x) ^ 7 ,x )\rint(cos(x)^7\r\nint(cos(x)^7, x)\0\nint((cos(x))^(9),\xc2\xa0x)' > saved
$ wyl test cosine.wyl < saved 2> said; cat said
true
error
error
true
(standard input):4:13: error: expected a sign, ',' or ')'
(standard input):5:17: error: expected a sign or the end
$ gzip cases; wyl verify cosine.wyl cases.gz absent
wyl: error: absent: cannot open: No such file or directory
cosine: 3 true, 6 false, 0 unknown; 0 differ
[2]

# Malformed terms, and the limits from both sides.
$ wyl test cosine.wyl '' 'int(cos x, x)' 'tan(x)' 'cos' 'x^2.5' '2x' 'x ** 2' 'x²' 1000000000 1000000001
wyl: error: term '', column 1: expected a number, a name or '('
error
wyl: error: term 'int(cos x, x)', column 5: this constructor takes another number of arguments
error
wyl: error: term 'tan(x)', column 1: the domain has no such constructor
error
wyl: error: term 'cos', column 1: this constructor takes another number of arguments
error
wyl: error: term 'x^2.5', column 3: a number must be whole
error
wyl: error: term '2x', column 2: expected a sign or the end
error
wyl: error: term 'x ** 2', column 4: expected a number, a name or '('
error
wyl: error: term 'x²', column 2: a term is written in ASCII, and this character is not
error
false
wyl: error: term '1000000001', column 1: this would overflow: a number is at most 1000000000
error
[2]
$ nest() { printf "%$1s" | tr ' ' '('; printf x; printf "%$1s\n" | tr ' ' ')'; }
$ { nest 63; nest 64; nest 100000; printf 'x+%.0s' {1..255}; echo -x; printf 'x+%.0s' {1..256}; echo x; } | wyl test cosine.wyl 2> said; cat said
false
error
error
false
error
(standard input):2:65: error: this is nested more than 64 deep
(standard input):3:65: error: this is nested more than 64 deep
(standard input):5:514: error: a term may have at most 512 parts
$ wyl derive integration 'int(cos(x)^7' -o none.wyl
wyl: error: term 'int(cos(x)^7', column 13: expected a sign, ',' or ')'
[2]

# No solution, rules that loop, and constants that overflow. None leaves a file.
$ wyl derive integration 'int(cos(x)^8, x)' -o none.wyl
wyl: error: no solution within the budget: none of 7794 terms is in 'solved'
hint: --budget allows a longer search
[2]
$ wyl derive integration 'int(cos(x)^7, x)' --budget 1000 -o none.wyl
wyl: error: no solution within the budget: none of 6 terms is in 'solved'
hint: --budget allows a longer search
[2]
$ wyl derive integration 'int(cos(x)^301, x)' -o none.wyl
integration:90:12: error: a constant would overflow 64 bits: 5516694892996182896 + 4472995859186094240
   90 |         or plus(p + c * u^m, q + d * u^m) -> plus(p, q) + {c + d} * u^m
      |            ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
wyl: error: no solution within the budget: none of 1201 terms is in 'solved'
hint: --budget allows a longer search
[2]
$ wyl test cosine.wyl 'int(cos(x)^301, x)'; wyl test --slow cosine.wyl 'int(cos(x)^301, x)'
true
wyl: note: the steps cannot be followed on int(cos(x)^301, x): a constant would overflow 64 bits: 5516694892996182896 + 4472995859186094240
unknown
$ domain() { echo "terms t constructors f(a), g(a), a + b class done = g(_) goal in done"; printf '%s\n' "$@"; }
$ domain 'rule swap: a + b -> b + a' > t.wyl; wyl derive t.wyl 'x + y' -o none.wyl
wyl: error: no solution: the rules stop, or loop, after 2 terms, and none is in 'done'
[2]
$ domain 'rule swap: a + b -> b + a' 'rule all: f(a + b) -> r repeat swap on a + b until r in done' > t.wyl
$ wyl derive t.wyl 'f(x + y)' -o none.wyl
t.wyl:2:12: error: the rules do not stop: they loop, or need more than 2000 rewrites in a row
    2 | rule swap: a + b -> b + a
      |            ^~~~~~~~~~~~~~
wyl: error: no solution: the rules stop, or loop, after 2 terms, and none is in 'done'
[2]
$ domain 'rule shrink: f(n) -> f({n / 1000})' 'rule stop: f(n) -> g(n) when n mod 1000 = 1' > t.wyl
$ wyl derive t.wyl 'f(1000000000)' -o none.wyl > /dev/null
t.wyl:2:14: error: a constant of the preimage would overflow: it may be at most 1000000
    2 | rule shrink: f(n) -> f({n / 1000})
      |              ^~~~~~~~~~~~~~~~~~~~~
[2]
$ ls none.wyl
ls: cannot access 'none.wyl': No such file or directory
[2]

# A promise that does not hold.
$ domain 'rule step: f(n) -> g(n) when n > 0' 'rule all: f(n) -> r when n >= 0 repeat step on f(n) until r in done' \
>     'concept c apply all' > t.wyl; wyl compile t.wyl
t.wyl:3:11: error: the repeat takes f(0) to f(0), which is not in 'done'
    3 | rule all: f(n) -> r when n >= 0 repeat step on f(n) until r in done
      |           ^~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
[2]
$ wyl test --slow t.wyl 'f(1)' 'f(0)' 2> /dev/null
true
unknown
[2]

# What is for games says so.
$ wyl perft integration 1; wyl scan cosine.wyl; wyl learn integration c -e x; wyl build cosine.wyl -o p
wyl: error: this needs a game, but 'integration' is about terms
hint: terms work with derive, test, explain, compile, verify and check
wyl: error: this needs a game, but 'cosine.wyl' is about terms
hint: terms work with derive, test, explain, compile, verify and check
wyl: error: this needs a game, but 'integration' is about terms
hint: terms work with derive, test, explain, compile, verify and check
wyl: error: this needs a game, but 'cosine.wyl' is about terms
hint: terms work with derive, test, explain, compile, verify and check
[2]
$ for words in 'compile cosine.wyl --pieces 2' 'verify cosine.wyl --pieces 2' 'verify checkers/trap --random 1' \
>     'check cosine.wyl --dump plan' 'derive integration' 'derive sweets.wyl share(3) -o sweets.wyl' \
>     'derive sweets.wyl share(3) --term a-b' 'compile cosine.wyl checkers/trap'; do wyl $words 2>&1 | head -n 1; done
wyl: error: a scope and a method are for games, not for terms
wyl: error: a scope is for games, and --random for terms
wyl: error: a scope is for games, and --random for terms
wyl: error: a domain of terms has only the stages syntax and c
wyl: error: a domain of terms needs a problem to solve
wyl: error: writing sweets.wyl would overwrite a file that is being compiled
wyl: error: --term takes letters, digits and '_', not 'a-b'
wyl: error: 'cosine.wyl' and 'checkers/trap' are of different games
