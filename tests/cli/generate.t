# `wyl generate`, and scopes.

$ wyl generate checkers/trap --pieces 2 -c
146

$ wyl generate checkers/trap --material KvM | grep ^B
B:W12:BK4
B:W11:BK4
B:W11:BK3
B:W10:BK2
B:W30:BK29

# The list is what the test interpreter finds, in one order on any number of threads.
$ echo "use checkers concept every holds any at _" >every.wyl
> wyl generate every.wyl --material KMvK --material kvmm >all.fen
> wyl test --slow checkers/trap_in_2 <all.fen | paste all.fen - | sed -n 's/\ttrue$//p' >slow.fen
> for n in 1 3; do wyl generate checkers/trap_in_2 --material KMvK --material kvmm -j $n | cmp - slow.fen; done
> sort -u all.fen | wc -l
74760

# Shards part the instances among them, each with its images under the symmetries.
$ wyl generate chess/knight_fork --material KQvKN | sort >whole.fen
> parallel --will-cite -k wyl generate chess/knight_fork --material KQvKN -j 1 --shard {}/5 ::: {1..5} >parts.fen
> sort parts.fen | cmp - whole.fen && wc -l <whole.fen
58432
$ for i in 1 2 3; do wyl generate chess/knight_fork --material KQvKN --shard $i/3 -c; done | awk '$1 > 15000' | wc -l
3

# Like pieces are not counted twice: C(9, 2) * 7 boards, with either side to move.
$ echo "use tictactoe concept every holds any at _" >stones.wyl
> wyl generate stones.wyl --material xxvo --tally
xxvo	crosses	252	252
xxvo	noughts	252	252

# A concept that names a square, a direction or a side does not have all the game's symmetries.
$ cat >lopsided.wyl <<'.'
> use tictactoe
> concept corner holds own at a1
> concept eastward holds own at a, a -east-> b, enemy at b
> concept edge exists place(to: {a2, b1}) goal loss
> concept crossed holds playing crosses, own at _
> concept after_corner exists place holds corner
> .
> wyl verify lopsided.wyl --pieces 4
reference evaluator: compared 4198 positions (a sample) and 20285 verdicts; 0 differ
corner: 1066 true, 4428 false, 0 unknown; 0 differ
eastward: 1144 true, 4350 false, 0 unknown; 0 differ
edge: 510 true, 4984 false, 0 unknown; 0 differ
crossed: 2491 true, 3003 false, 0 unknown; 0 differ
after_corner: 1056 true, 4438 false, 0 unknown; 0 differ

$ wyl generate chess/mate_in_1 --pieces 5
wyl: error: the scope has 3.58e+11 placements, and the limit is 4e+09
[2]
$ wyl generate chess/mate_in_1 --material KQRvKQR
wyl: error: the scope has 1.37e+11 placements, and the limit is 4e+09
[2]
$ wyl generate chess/mate_in_1 --material QvK
wyl: error: no position of QvK is valid, since each side has one king
[2]
$ wyl generate chess/mate_in_1 --material KZvK
wyl: error: --material 'KZvK': no piece has the letter 'Z'; white's letters are KQRBNP
[2]
$ wyl generate chess/mate_in_1 --material KRK
wyl: error: --material 'KRK': a 'v' must separate the two sides' pieces
[2]
$ wyl generate stones.wyl --material x9vo
wyl: error: --material 'x9vo': there are more pieces than squares
[2]
$ wyl generate chess/mate_in_1 --material KRvK --pieces 3
wyl: error: a scope is --pieces or --material, not both
[2]
$ wyl generate chess/mate_in_1 --pieces 3 --shard 0/4
wyl: error: I of --shard I/N must be a whole number from 1 to 4, not '0'
[2]
$ wyl generate chess/mate_in_1 2>&1 | head -n 1
wyl: error: 'mate_in_1' states no material, so it needs --pieces or --material
$ wyl generate lopsided.wyl --pieces 1
wyl: error: 'lopsided.wyl' has 5 concepts; name one, as in 'lopsided.wyl:corner'
[2]

# A run that is interrupted leaves no file.
$ mkdir stopped && timeout -s INT 0.3 wyl generate chess/mate_within_2 --pieces 4 -o stopped/mates.fen; echo $? && ls -A stopped
124

# Progress shows on a terminal.
$ script -qefc 'echo $$ >pid; exec timeout --foreground 60 wyl generate chess/mate_within_2 --material KQRvKR -c' shown </dev/null >/dev/null &
> for _ in {1..600}; do grep -qs % shown && break; sleep 0.1; done; kill "$(cat pid)"; wait
> grep -o 'generating [^:]*:' shown | head -n 1
generating KQRvKR, white to move:

$ wyl generate stones.wyl --pieces 1 -o stones.wyl
wyl: error: writing stones.wyl would overwrite a file that is being compiled
[2]
