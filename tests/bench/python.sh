# The Python package against the command. It may take 1.5 times as long, which is a ratio of 0.67.

install_package
wyl positions chess "$(unpacked games/masters.pgn)" | sed -n '1,500000p' >python.fen

# Enough rows that the command's startup does not count.
puzzles=$(unpacked puzzles/sample.csv)
{ head -n 1 "$puzzles" && for _ in {1..10}; do tail -n +2 "$puzzles"; done; } >python.csv

WYL_CC=cc PYTHONPATH=site "$PYTHON" "$BENCH/python_rows.py" "$rounds" python.fen python.csv |
    while IFS=$'\t' read -r task ours theirs; do
        ratio_row "From Python, $task" "$ours" "$theirs" ms "the command" 0.67
    done
