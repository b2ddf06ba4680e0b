import re
from pathlib import Path


def test_every_rule_has_a_test_named_for_it():
    tests = "".join(path.read_text(encoding="utf-8") for path in Path(__file__).parent.glob("*/test_*.py"))
    named = {(game, int(number)) for game, number in re.findall(r"def test_(mb|bc)_(\d+)_", tests)}
    assert named == {("mb", n) for n in range(1, 22)} | {("bc", n) for n in range(1, 17)}
