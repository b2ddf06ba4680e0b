"""What import-linter cannot see."""

import re

from tests.support.servers import ROOT


def sources_with(pattern):
    files = (path for folder in ("service", "viewer") for path in (ROOT / folder).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix() for path in files if re.search(pattern, path.read_text())}


def test_only_the_store_the_jobs_and_operations_use_the_redis_client():
    users = sources_with(r"(ctx|store|current\(\))\.redis\b")
    assert {path.split("/")[1] for path in users} <= {"store", "jobs", "ops", "cli"}


def test_every_key_is_named_in_one_file():
    naming = r'keys\.(table\([^()]*, f?"\w|index\(f?"\w|fleeting\()|"timeglas:\w[\w-]*"'
    assert sources_with(naming) == {"service/store/keys.py"}


def test_each_games_presenter_has_the_same_files():
    games = [path.parent for path in (ROOT / "viewer/games").glob("*/board.py")]
    files = {frozenset(path.stem for path in game.iterdir() if path.name != "__pycache__") for game in games}
    assert len(games) > 1
    assert len(files) == 1
