# Trained recognizers: a step of a network against FANN's, and a whole comparison.

gcc -O2 -I"$ROOT" "$BENCH/steps.c" "$OUT/libwyl.a" -lfloatfann -lxxhash -o steps
read -r ours theirs < <(./steps)
ratio_row "A training step of a 198-80-1 network" "$ours" "$theirs" ns FANN 20
limit_row "The same" "$ours" ns 700

wyl derive tictactoe --search -o criteria.wyl >/dev/null 2>&1
XDG_CACHE_HOME=$PWD/cold env time -f %e -o cost.txt \
    wyl compare criteria.wyl:criterion_2 --pieces 9 --format csv >table.csv
expect 3 "grep -Ec '^criterion_2,(backprop|arp|aq),0,' table.csv"
limit_row "Compare the methods on criterion_2, no cache" "$(<cost.txt)" s 30
