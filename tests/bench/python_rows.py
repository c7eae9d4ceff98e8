"""usage: python_rows.py ROUNDS POSITIONS PUZZLES

Times the Python package and the command on the same rows, on one thread, after checking that they agree.
Each line gives a task, and the best CPU time of each in ms, separated by tabs.
"""
import csv
import subprocess
import sys
from collections.abc import Callable
from resource import RUSAGE_CHILDREN, RUSAGE_SELF, getrusage

import wyl


def cpu_ms(work: Callable[[], object]) -> float:
    def used() -> float:
        return sum(getrusage(RUSAGE_SELF)[:2] + getrusage(RUSAGE_CHILDREN)[:2])

    began = used()
    work()
    return 1000 * (used() - began)


def compare(command: str, parse: Callable[[str], object], tasks: dict[str, Callable[[], object]]) -> None:
    expected = [parse(line) for line in subprocess.check_output(command, shell=True, text=True).splitlines()]
    for name, task in tasks.items():
        if task() != [row for row in expected if row is not None]:
            sys.exit(f"{name} differs from `{command}`")
    runs = [lambda: subprocess.check_call(command, shell=True, stdout=subprocess.DEVNULL), *tasks.values()]
    theirs, *ours = map(min, zip(*([cpu_ms(run) for run in runs] for _ in range(int(sys.argv[1])))))
    for name, took in zip(tasks, ours):
        print(f"{name}\t{took:.1f}\t{theirs:.1f}")


def main(positions: str, puzzles: str) -> None:
    fork, themes = wyl.load("chess/knight_fork"), wyl.load("chess/themes")
    with open(positions) as file:
        fens = file.read().splitlines()
    compare(f"wyl test chess/knight_fork < {positions}", lambda line: line == "true",
            {"test_many": lambda: fork.test_many(fens)})

    with open(puzzles) as file:
        fens, moves = map(list, zip(*((row["FEN"], row["Moves"]) for row in csv.DictReader(file))))
    compare(f"wyl tag chess/themes -j 1 {puzzles}",
            lambda line: None if line == "id,themes" else line.partition(",")[2].split(),
            {"tag, a call for each row": lambda: list(map(themes.tag, fens, moves)),
             "tag_many": lambda: themes.tag_many(fens, moves, threads=1),
             "tag_files": lambda: [row.themes for row in themes.tag_files(puzzles, threads=1)]})


if __name__ == "__main__":
    main(*sys.argv[2:])
