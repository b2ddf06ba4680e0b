from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from service.cli import main
from service.library.samples import add_samples
from service.store import keys
from tests.support.furnishing import add_work_in_hand, furnish
from tests.support.library import Club
from tests.support.servers import running_redis


@pytest.fixture(scope="package")
def original():
    """Furnished once; `home` puts it back as it was for each test."""
    with running_redis() as url, pytest.MonkeyPatch.context() as patch:
        club = Club(url)
        add_samples(club.ctx)

        def set_clock(to):
            club.ctx.clock.now = lambda: to

        set_clock(club.ctx.clock.now() - 86_400_000)
        furniture = furnish(club, set_clock)
        add_work_in_hand(club, furniture, patch)
        patch.undo()
        club.redis.delete(keys.ERASED)  # A thread would, at some moment.
        dumps = {key: (club.redis.pttl(key), club.redis.dump(key)) for key in club.redis.scan_iter()}
        yield SimpleNamespace(club=club, url=url, furniture=furniture, dumps=dumps, **furniture.tables)


@pytest.fixture
def home(original):
    original.club.redis.flushall()
    for key, (lapses, dump) in original.dumps.items():
        original.club.redis.restore(key, max(lapses, 0), dump)
    return original


@pytest.fixture
def cli():
    def run(*arguments, status=0, **details):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **details)
        assert result.exit_code == status, result.output
        return result

    return run
