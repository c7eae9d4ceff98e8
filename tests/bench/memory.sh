# The peak resident memory of a scan on all cores, which must not grow with its input.
games=$(unpacked games/masters.pgn)
expect 203 "wyl scan chess/knight_fork $games -c"

# peak [FILE]: in MB.
peak() {
    env time -f %M -o peak.txt wyl scan chess/knight_fork "$@" >/dev/null
    calculate "printf \"%.1f\", $(<peak.txt) / 1024"
}

small=$(peak "$games")
packed=$(peak "$DATA/games/masters.pgn.zst")
large=$(for _ in {1..100}; do cat "$games"; done | peak)
limit_row "Peak memory, masters.pgn" "$small" MB 64
limit_row "Peak memory, masters.pgn.zst" "$packed" MB 64
limit_row "Peak memory, masters.pgn x 100 (2 GB), piped" "$large" MB "$(calculate "print $small + 2")"
