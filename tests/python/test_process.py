"""Threads, signals, forks and exits. A failure here is often a hang, which the runner's limit ends."""
import io
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import wyl
from support import FORK, NO_FORK, SCHOLAR, Case

fork = wyl.load("chess/knight_fork")
mate = wyl.load("chess/mate_in_1")


def scanners() -> list[threading.Thread]:
    return [thread for thread in threading.enumerate() if thread.name == "wyl scan"]


def count_forks(copies: int) -> int:
    return sum(fork.test_many([FORK, NO_FORK] * copies))


class Process(Case):
    def silent_pipe(self) -> int:
        """Makes the file `pipe`, which does not end while the test runs."""
        os.mkfifo("pipe")
        descriptor = os.open("pipe", os.O_RDWR)
        self.addCleanup(os.close, descriptor)
        return descriptor

    def assert_interrupted(self, call: Callable[[], object]) -> None:
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            call()

    def test_ctrl_c_stops_a_search(self) -> None:
        deep = wyl.loads("use chess\nconcept deep" + " forall any" * 4 + " exists any\n")
        self.assert_interrupted(lambda: deep.test_many(["startpos"] * 100000))
        self.assertIs(deep.test("k7/8/8/8/8/8/8/7K w - -"), True)

    def test_ctrl_c_stops_a_wait_for_input(self) -> None:
        self.silent_pipe()
        self.assert_interrupted(lambda: mate.tag_files("pipe"))
        self.assert_interrupted(lambda: wyl.learn("chess", "a", files="pipe"))
        matches = mate.scan("pipe")
        self.assert_interrupted(lambda: next(matches))
        matches.close()
        self.assertEqual(scanners(), [])

    def test_python_runs_during_a_call(self) -> None:
        os.mkfifo("pipe")
        with ThreadPoolExecutor(1) as pool:
            tagged = pool.submit(mate.tag_files, "pipe")
            Path("pipe").write_text(SCHOLAR * 5000)  # more than a pipe holds
            self.assertEqual(len(tagged.result()), 5000)

    def test_a_scan_gives_matches_before_its_input_ends(self) -> None:
        os.write(self.silent_pipe(), SCHOLAR.encode())
        with mate.scan("pipe") as matches:
            self.assertIs(mate.test(next(matches).position), True)
        self.assertEqual(scanners(), [])

    def test_a_dropped_scan_stops(self) -> None:
        for _ in mate.scan(io.StringIO(SCHOLAR * 2000)):
            [scanner] = scanners()
            break
        scanner.join()
        self.assertLess(scanner.results.qsize(), 300)

    def test_threads_share_a_concept(self) -> None:
        with ThreadPoolExecutor(4) as pool:
            self.assertEqual(list(pool.map(count_forks, range(500, 540))), list(range(500, 540)))

    def test_a_fork_uses_a_concept_during_a_scan(self) -> None:
        self.assertEqual(count_forks(1), 1)
        with mate.scan(io.StringIO(SCHOLAR * 2000)) as matches:
            first = next(matches)
            with multiprocessing.get_context("fork").Pool(2) as pool:
                self.assertEqual(pool.map(count_forks, [2, 3]), [2, 3])
                self.assertEqual(pool.map(mate.test, [first.position, FORK]), [True, False])
            self.assertEqual(len(list(matches)), 1999)

    def test_exit_is_quiet_during_a_scan_with_the_system_compiler(self) -> None:
        Path("a.pgn").write_text(SCHOLAR * 2000)
        script = "import wyl; matches = wyl.load('chess/mate_in_1').scan('a.pgn'); print(next(matches).ply)"
        environment = {name: value for name, value in os.environ.items() if name != "WYL_CC"}
        done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "6\n", ""))
