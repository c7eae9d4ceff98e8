$ teach() { printf '%s\n' "${@:2}" | wyl teach $1 2>&1 | grep -v -e '\.   \.' -e '\. \.' -e '^learned' -e 'constants' -e 'in every ex'; return ${PIPESTATUS[1]}; }

# The thesis's first lesson gives the built-in concept. The name can be part of the script.
$ teach checkers trap B:W10:BK2 yes W:W15:BK7 y B:WK9:BK1 no > /dev/null
$ diff <(grep -v -e near_miss -e ^#.Learned trap.wyl) "$ROOT/domains/checkers/trap.wyl"; tail trap.fen trap.not.fen
==> trap.fen <==
B:W10:BK2
W:W15:BK7

==> trap.not.fen <==
B:WK9:BK1

# An answer that no concept fits is kept all the same, until it is changed.
$ teach 'checkers trap' B:WK7:BK6 yes | grep saved,; grep -c B:WK7:BK6 trap.fen trap.wyl
Your answers are saved, but the rule is as it was. `undo` takes the last one back.
trap.fen:1
trap.wyl:0
$ teach 'checkers trap' B:WK7:BK6 no | grep -e said -e stands; grep -c B:WK7:BK6 trap.fen trap.not.fen trap.wyl
You have said that it is.
The rule stands. `terms` and `compile` are next, once you are content.
trap.fen:0
trap.not.fen:1
trap.wyl:1

# Taking an example back narrows the concept again, and undoing that widens it.
$ teach 'checkers trap' W:W15:BK7 forget > /dev/null; wyl test trap.wyl W:W15:BK7
false
$ teach 'checkers trap' W:W15:BK7 yes forget undo > /dev/null; wyl test trap.wyl W:W15:BK7
true

# A concept's own record counts, and the rest of its file stays. Its near misses outlast it.
$ mkdir lone; { echo '# mine'; grep -v W:W15 trap.wyl; echo '# end'; } > lone/t.wyl
$ teach 'checkers trap -o lone/t.wyl' B:W10:BK2 forget | tail -n 2; cat lone/*
There is no example to learn from yet.
trap> 
# mine
use checkers


# end
B:WK9:BK1
B:WK7:BK6

# Offers: the most doubtful position comes first, and none is offered twice.
$ printf '%s\n' B:W21-32:B1-12 B:W11:BK3 W:W15:BK7 B:W10:BK2 > pool.fen
$ teach 'checkers narrow --from pool.fen' offer B:W10:BK2 yes offer | grep -e '^pool' -e '^It' -e error
wyl: error: there is no concept yet; show an example first
pool.fen:3: W:W15:BK7
It reaches the same goal, but in another way.
$ printf '%s\n' B:W21-32:B1-12 B:W11:BK3 B:WK10:BK2 B:W10:BK2 > pool.fen
$ teach 'checkers narrow' 'offer pool.fen' yes offer offer offer | grep -e '^pool' -e '^It' -e '^None'
pool.fen:3: B:WK10:BK2
It fails only by `piece` in `jump(piece: man, from: man_sq, over: step_to)`.
pool.fen:2: B:W11:BK3
It matches.
None of 4 positions is in doubt.
None of 4 positions is in doubt.

# Naming terms, and compiling.
$ teach 'checkers trap' 'terms --pieces 2' 'two words' rim '' | grep -e '^Name' -e '^A name' -e '^The desc' | sed -n '1,3p;$p'
Name [east_side]: two words
A name is letters, digits and '_'. An empty line keeps this one.
Name [east_side]: rim
The description is in trap_compact.wyl, and its terms are in checkers_terms.wyl.
$ grep -c '^[a-z]* rim' checkers_terms.wyl; ls checkers_terms*
1
checkers_terms.wyl
$ diff <(wyl generate trap_compact.wyl --pieces 2 | sort) <(wyl generate checkers/trap --pieces 2 | sort)
$ teach 'checkers trap' 'compile --pieces 2' | tail -n 2; gcc -fsyntax-only -x c trap.h
The recognizer is in trap.h.
trap> 

# A mistake is reported, the script goes on, and the answer to a bad position is given to no other.
$ teach 'checkers fresh' rule B:W10:BK2 B:W99:B1 yes undo hello 'yes please' 'offer gone.pdn' quit yes
Type a position of checkers, or `help`. The concept is saved in fresh.wyl.
fresh> rule
wyl: error: there is no concept yet; show an example first
fresh> B:W10:BK2
Black to move
Is this an example of fresh? (yes or no)
fresh> B:W99:B1
wyl: error: position 'B:W99:B1': there is no square 99
fresh> yes
wyl: error: no position is shown; type one first
fresh> undo
wyl: error: there is no answer to take back
fresh> hello
wyl: error: 'hello' is no position and no command; `help` lists those
fresh> yes please
wyl: error: `yes` takes nothing after it
fresh> offer gone.pdn
gone.pdn: error: cannot open: No such file or directory
fresh> quit
[2]
$ ls fresh*
ls: cannot access 'fresh*': No such file or directory
[2]
$ wyl teach checkers 'two words'
wyl: error: the concept needs a name of letters, digits and '_'
[2]

# Ctrl-C stops a lesson, and the dialogue goes on. The pipe holds the learner until the signal is sent.
# It may stop reading before the line is written.
$ mkfifo held; printf '%s\n' 'learn --not held' rule > script; cp trap.wyl before.wyl
$ wyl teach checkers trap < script > said 2>&1 & { kill -INT $!; (echo B:WK9:BK1) 2> /dev/null; } > held; wait $!; echo "status $?"
status 2
$ sed -n '/^trap> learn/,/^concept/p' said; cmp trap.wyl before.wyl
trap> learn --not held
wyl: error: the work was stopped
Your answers are saved, but the rule is as it was. `undo` takes the last one back.
trap> rule
concept trap

# It stops `compile` and `terms` too, which then write nothing. Each would take many seconds. The
# signal is sent once wyl catches it.
$ interrupt() {
>     printf '%s\n' "$1" rule > script; wyl teach checkers trap -o stopped/trap.wyl < script > said 2>&1 &
>     until grep -qs '^SigCgt:.*[2367abef]$' /proc/$!/status || [ ! -e /proc/$! ]; do sleep 0.01; done
>     sleep 0.1; kill -INT $!; wait $!; echo "status $?"; sed -n '/^trap> /,/^concept/p' said; ls -A stopped; }
$ mkdir stopped; cp trap.wyl stopped
$ interrupt 'compile --pieces 4'
status 2
trap> compile --pieces 4
wyl: error: the work was stopped
trap> rule
concept trap
trap> 
trap.wyl
$ interrupt 'terms --pieces 4'
status 2
trap> terms --pieces 4
wyl: error: the work was stopped
trap> rule
concept trap
trap> 
trap.wyl

# No control code of a script, a comment or a path is printed.
$ odd=$'o\e[2Jdd'; mkdir "$odd"; sed $'s/^concept trap/& # \e[2J/' trap.wyl > "$odd/trap.wyl"; cp trap.fen "$odd"
$ printf '%s\n' $'# \e[2J' rule compile | wyl teach checkers trap -o "$odd/trap.wyl" 2>&1 | grep -F 2J | cat -v
concept trap # ?[2J
The positions in o?[2Jdd/trap.fen count as examples.
Type a position of checkers, or `help`. The concept is saved in o?[2Jdd/trap.wyl.
trap> # ?[2J
concept trap # ?[2J
The recognizer is in o?[2Jdd/trap.h.
$ wyl learn checkers again -e B:W10:BK2 --use "$odd/trap.wyl"
wyl: error: `use "o?[2Jdd/trap.wyl"` cannot be printed, since the path has a control code; rename the file, or give -o
[2]
$ wyl learn checkers again -e B:W10:BK2 --use "$odd/trap.wyl" -o again.wyl 2> /dev/null; wyl test again.wyl B:W10:BK2
true
$ for game in tictactoe integration; do echo "use $game" > "$odd/$game.wyl"; done
$ wyl derive "$odd/tictactoe.wyl" 2>&1 | cut -c 1-60; wyl derive "$odd/integration.wyl" 'int(cos(x), x)' 2>&1 | cut -c 1-62
wyl: error: `use "o?[2Jdd/tictactoe.wyl"` cannot be printed,
wyl: error: `use "o?[2Jdd/integration.wyl"` cannot be printed,

# These are reported before the dialogue begins.
$ wyl teach checkers --depth deep; wyl teach integration 2>&1 | head -n 1
wyl: error: --depth must be a whole number from 0 to 16, not 'deep'
wyl: error: this needs a game, but 'integration' is about terms
