# Exercises from 200 games, against giving every position to the same engine at the same limit.
# Each way runs once, on one thread, and its time is the CPU time of all its processes.

nodes=3000
awk '/^\[Event / { game++ } game <= 200' "$(unpacked games/lichess.pgn)" >200.pgn
wyl positions chess 200.pgn >200.fen
scan="wyl scan chess/short_win 200.pgn -j 1 --engine stockfish --unique --nodes $nodes"
WYL_CC=cc wyl scan chess/short_win "$ROOT/examples/games.pgn" --format puzzles >/dev/null

# rate_of FILE COMMAND: prints the number of lines that the command writes to the file in a second.
rate_of() {
    local TIMEFORMAT='%U + %S' seconds
    seconds=$({ time eval "$2" >"$1" 2>&3; } 3>&2 2>&1)
    calculate "printf \"%.1f\", $(wc -l <"$1") / ($seconds)"
}

# faster_row WORK OURS THEIRS TARGET
faster_row() {
    print_row "$1" "$2 /s" "$3 /s" "every position" "$(calculate "printf \"%.2f\", $2 / $3")" \
        "${4:+>= $4}" "$(calculate "if ($2 / $3 < ${4:-0}) print \"missed\"")"
}

theirs=$(rate_of theirs.fen "$BENCH/every_position.py $nodes <200.fen")
ours=$(rate_of ours.fen "$scan --format fen")
solved=$(rate_of solved.json "$scan --format json")
faster_row "Confirmed exercises, at $nodes nodes" "$ours" "$theirs" 5
faster_row "The same, with solutions and outcomes" "$solved" "$theirs"
all=$(wc -l <theirs.fen) shared=$(grep -cFxf ours.fen theirs.fen)
print_row "Share of that way's exercises found" "$shared" "$all" "every position" \
    "$(calculate "printf \"%.2f\", $shared / $all")" "" ""
