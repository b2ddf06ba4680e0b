"""Do the standalone checker and `timeglas verify` agree, on the check, the event and the cautions?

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
        tried, caught, disagreements = compare(page, games, mutated=[*games[::8], *games[1::4]])
        more = compare(page, games, mutated=games[::2], of_people=True)
    tried, caught, disagreements = tried + more[0], caught + more[1], disagreements + more[2]
    for kind, number in tried.items():
        print(f"{kind:55} {number:4} files, {caught[kind]:4} fail")
    print(f"{tried.total()} files, {len(disagreements)} disagreements", *disagreements, sep="\n")
    sys.exit(bool(disagreements or caught["honest"]))
