# Small jobs for the threads that solve, verify and compact, which `make test-threads` can afford.

$ cat > small.wyl <<'END'
> game small extends checkers
> board 6 x 6 only dark
> start "B:W13-18:B1-6"
> concept wins material KMvM forces loss
> END
$ wyl verify small.wyl --material KMvM
reference evaluator: compared 4615 positions (a sample) and 10 verdicts; 0 differ
wins: 3453 true, 3363 false, 0 unknown; 0 differ
$ wyl compact checkers/trap --pieces 2 > /dev/null

# A zstd file of many frames reads the same on any number of threads, whole or not. The frames end in
# mid-game. One is empty, and one is a skippable frame, as pzstd writes.
$ for n in {1..300}; do printf '[Round "%d"]\n\n1. f3 e5 2. g4 {%0999d} Qh4# 0-1\n\n' $n $n; done >games.pgn
$ split -b 7001 --filter='zstd -q; printf "P*M\030\1\0\0\0x"; zstd -q </dev/null' games.pgn >whole.zst
$ scan() { for threads in 1 4; do wyl scan chess/mate_in_1 -j $threads "$@" 2>&1 | tee found | cksum; done | uniq | wc -l; }
$ scan whole.zst; wc -l <found
1
300
$ head -c 3000 whole.zst >cut.zst; scan cut.zst; wc -l <found; tail -n 1 found
1
148
cut.zst:587: error: the zstd data is truncated
$ { head -c 2000 whole.zst; tail -c +2010 whole.zst; } >damaged.zst; scan damaged.zst; tail -n 1 found
1
damaged.zst:375: error: the zstd data is damaged: Data corruption detected
$ wyl scan chess/mate_in_1 -j 4 --limit 2 whole.zst | wc -l
2

# A frame that decodes to more than a thread holds is decoded in pieces. This one makes a game too long.
$ { cat whole.zst; head -c 70000000 /dev/zero | tr '\0' '\n' | zstd -q; cat whole.zst; } >large.zst
$ zstd -t -q large.zst && wyl scan chess/mate_in_1 -j 4 -c large.zst
large.zst:1201: error: game 301: the game is longer than 8 MB
599
[2]
