# A program that calls a costly query hundreds of times, as a long decision list does, compiles and
# agrees with the test interpreter.

$ { echo 'use chess'
>   echo 'query lost_on(sq, to) when aims(from, to, _), (dearer(sq, from) or not (covers(guard, to), guard != sq))'
>   echo '    or x_ray(from, sq, to), dearer(sq, from)'
>   echo 'query safe(sq, to) when covers(sq, to), not own at to, not lost_on(sq, to)'
>   for n in {1..40}; do
>       echo "query far$n(a, b) when own knight at a, enemy queen at b"
>       for i in {1..8}; do
>           echo ", (safe(a, s$i), distance(s$i, b) > $(((n + i) % 4)) or opponent safe(b, t$i), distance(t$i, a) > $((n % 3 + 5)))"
>       done
>       echo "concept c$n holds far$n(_, _)"
>   done; } >long.wyl
$ sed -n 's/^ *example *"\(.*\)".*/\1/p' "$ROOT/domains/chess/fork.wyl" >positions
$ wyl test long.wyl <positions >fast && wyl test --slow long.wyl <positions | cmp - fast
$ grep -o 'true\|false' fast | sort -u
false
true
