# The peak resident memory of a scan on all cores, which must not grow with its input.
games=$(unpacked games/masters.pgn)
expect 203 "wyl scan chess/knight_fork $games -c"

# peak WORK [FILE]
peak() {
    env time -f %M -o peak.txt wyl scan chess/knight_fork "${@:2}" >/dev/null
    limit_row "Peak memory, $1" "$(calculate "printf \"%.1f\", $(<peak.txt) / 1024")" MB 64
}

peak masters.pgn "$games"
peak masters.pgn.zst "$DATA/games/masters.pgn.zst"
for _ in {1..20}; do cat "$games"; done | peak "masters.pgn x 20 through a pipe"
