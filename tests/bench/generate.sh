# Generation, compared with testing every position in the test interpreter; and retrograde analysis.

forks="wyl generate chess/knight_fork --material KQvKN -j 1"
expect 58432 "$forks -c"

# The interpreter's time is what `test --slow` takes beyond `test`, which reads the same text.
echo "use chess concept every holds any at _" >every.wyl
wyl generate every.wyl --material KQvKN >kqkn.fen
expect 58432 "wyl test --slow chess/knight_fork <kqkn.fen | grep -c true"
expect 58432 "wyl test chess/knight_fork <kqkn.fen | grep -c true"
best_times "$forks" "wyl test --slow chess/knight_fork <kqkn.fen" "wyl test chess/knight_fork <kqkn.fen"
ratio_row "Generate the forks of KQvKN, one thread" "${best[0]}" \
    "$(calculate "print ${best[1]} - ${best[2]}")" ms interpreter 10
rm kqkn.fen

expect 222564 "wyl generate chess/kpk_win --material KPvK -c"
best_times "WYL_CC=tcc wyl test chess/kpk_win '4k3/8/4K3/4P3/8/8/8/8 b - -'"
limit_row "Solve kpk_win and test a position, libtcc alone" "${best[0]}" ms 1000
