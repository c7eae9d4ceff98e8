"""A program that uses each promised name of the package, wherever that is installed."""
import wyl

fen = "4k3/1q6/3N4/8/8/8/8/6K1 b - -"

fork = wyl.load("chess/knight_fork")
print(fork.test(fen), fork.test_many([fen, "startpos", "nonsense"]))
for match in fork.scan("games.pgn.zst"):
    print(match.position)
print(*wyl.load("chess/themes").tag("6k1/5ppp/8/8/8/8/r7/4R1K1 b - - 0 30", "a2b2 e1e8"))

trap = wyl.learn("checkers", "trap", examples=["B:W10:BK2", "W:W15:BK7"])
print("concept trap" in trap.text, "wyl_checkers_trap(" in trap.header())
print(trap.explain("B:W23:B15").splitlines()[-1])
