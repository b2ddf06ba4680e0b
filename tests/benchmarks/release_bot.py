"""The strong bot of another checkout, as a player. It runs uncut, in a process of its own."""

import pickle
import subprocess
import sys

PROGRAM = """
import pickle, random, sys
from events.bots import choose

while sys.stdin.buffer.peek():
    view, log, seed = pickle.load(sys.stdin.buffer)
    pickle.dump(choose("strong", view, log, random.Random(seed), lambda: True), sys.stdout.buffer)
    sys.stdout.flush()
"""


def release_bot(checkout):
    program = subprocess.Popen(
        [sys.executable, "-B", "-c", PROGRAM], cwd=checkout, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )

    def release(view, log, dice):
        pickle.dump((view, list(log), dice.getrandbits(64)), program.stdin)
        program.stdin.flush()
        return pickle.load(program.stdout)

    return release
