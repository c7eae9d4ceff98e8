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
