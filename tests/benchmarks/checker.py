"""Do the standalone checker and `timeglas verify` agree, on the verdict, the check and the event?

python -m tests.benchmarks.checker [GAMES]
"""

import sys

from playwright.sync_api import sync_playwright

from tests.support.browser import launch
from tests.support.checker import CHECKER, compare

if __name__ == "__main__":
    games = range(int(sys.argv[1]) if sys.argv[1:] else 200)
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.goto(CHECKER)
        tried, caught, disagreements = compare(page, games, mutated=games[::4])
    for kind, number in tried.items():
        print(f"{kind:40} {number:4} files, {caught[kind]:4} fail")
    print(f"{tried.total()} files, {len(disagreements)} disagreements", *disagreements, sep="\n")
    sys.exit(bool(disagreements or caught["honest"]))
