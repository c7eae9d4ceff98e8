# `wyl play` on connect four with a fixed search budget: the last tenth of a run against the first.
began=$EPOCHREALTIME
wyl play connect4 --against untrained --games 4000 --budget 2000 --reliability 0.8 >run.txt 2>/dev/null
took=$(calculate "printf \"%.1f\", $EPOCHREALTIME - $began")
read -r _ _ _ _ _ first_cost first_unknown < <(sed -n 2p run.txt)
read -r _ _ _ _ score last_cost last_unknown < <(sed -n 11p run.txt)

limit_row "Connect four: a move, late against early" "$last_cost" nodes "$first_cost"
limit_row "Its unknowns, late against early" "${last_unknown%\%}" % "${first_unknown%\%}"
limit_row "The untrained copy's score, late" "$(calculate "print 1 - $score")" "" 0.5
limit_row "All 4,000 games" "$took" s 30

expect 12 "wyl derive chess 2>/dev/null | grep -c '^concept'"
best_times "wyl derive chess"
limit_row "Derive chess's criteria from its own play" "${best[0]}" ms 1000
