# Files, ranks and distances are as the side to move sees them.

$ cat > measured.wyl <<'END'
> use chess
> number to_go(sq) = 8 - rank(sq)
> number kings = count(sq: king at sq)
> concept outruns
>     holds own pawn at p, enemy king at k, to_go(p) < max(abs(file(k) - file(p)), to_go(k))
> concept two_leaps
>     holds own king at a, enemy king at b, distance(a, b, leaps) = kings
> concept near_home
>     holds own king at a, min(distance(a, e1), distance(a, a8, straight)) < 2
> END
$ wyl test measured.wyl '7k/8/P7/8/8/8/8/4K3 w' '4k3/8/8/8/8/p7/8/1K6 b' '4k3/8/8/8/4K3/p7/8/8 b' '4k3/8/8/8/4K3/p7/8/8 w'
true	false	true
false	false	true
true	true	true
false	true	false
