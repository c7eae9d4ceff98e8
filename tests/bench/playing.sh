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

# mean_cost FILE: the nodes of a move, over the ten rows of a run's table.
mean_cost() { awk 'NR > 1 && NR < 12 { sum += $6 } END { print sum / 10 }' "$1"; }

# With training charged, fast definitions must not make a move dearer than it is with none.
for game in tictactoe connect4; do
    run="wyl play $game --against untrained --games 1000 --budget 2000"
    $run >trained.txt
    $run --after 2000000000 >plain.txt
    limit_row "A move of $game, against one with no training" "$(mean_cost trained.txt)" nodes \
        "$(mean_cost plain.txt)"
done
best_times "$run" "$run --after 2000000000"
ratio_row "Those games of connect four" "${best[0]}" "${best[1]}" ms "no training" 0.95

# The thesis's two chess tactics. The limit applies to the far end of the 95% confidence interval.
wyl play chess --use chess/knight_fork --use chess/skewer --against untrained --games 200 --depth 2 >chess.txt
read -r score least < <(awk '/^Score/ { print $2 + 0, $(NF - 2) }' chess.txt)
limit_row "Chess, against fork and skewer: the copy's score" "$(calculate "print 1 - $score")" "" 0.35
limit_row "Its upper bound" "$(calculate "print 1 - $least")" "" 0.4
