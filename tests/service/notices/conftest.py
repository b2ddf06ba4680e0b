import pytest

from service.settings import Settings
from tests.support.api import Api
from tests.support.push import running_push_service
from tests.support.seating import Browser
from tests.support.servers import running_redis
from tests.support.workers import due, run_job
from viewer.app import create_app


class Home:
    """A server in this process that admits the stand-in, with a clock and a worker that the test moves."""

    def __init__(self, redis_url, push):
        self.push, self.redis_url = push, redis_url
        self.app = create_app(Settings(redis_url=redis_url, rate_limits=False, push_services=(push.url,)))
        self.api, self.ctx = Api(app=self.app), self.app.extensions["timeglas"]
        self.now = self.ctx.clock.now()
        self.ctx.clock.now = lambda: self.now

    def browser(self, table, *seats):
        browser = Browser(self.app)
        for seat in seats:
            browser.post(f"{table.path}/claim", secret=table.tokens[seat])
        return browser

    def subscribed(self, table, *seats, answers=()):
        browser, inbox = self.browser(table, *seats), self.push.inbox(*answers)
        browser.post("/notices", **inbox.subscription)
        return browser, inbox

    def wait(self, table, ms):
        """Lets the time pass, and runs the job whenever it is due."""
        until = self.now + ms
        while (at := due(self.ctx, "notices", table)) and at <= until:
            self.now = max(self.now, at)
            run_job(self.ctx, "notices", table)
            assert (due(self.ctx, "notices", table) or until + 1) > self.now
        self.now = until

    @property
    def key(self):
        return Browser(self.app).read("/notices/key")


@pytest.fixture(scope="session")
def push():
    with running_push_service() as service:
        yield service


@pytest.fixture(scope="session")
def home(redis_url, push):
    return Home(redis_url, push)


@pytest.fixture
def other_home(push):
    with running_redis() as url:
        yield Home(url, push)
