"""A tournament's pages, kept live on a real server, equal freshly loaded ones."""

from tests.support.api import ok
from tests.support.disputes import bid, dispute, rule
from tests.support.live_pages import TournamentPage
from tests.support.tournaments import Night, first_seat_wins, ready


def test_through_an_evening_with_a_socket_and_without(remote):
    night = Night.opened(remote, 3)
    host, ann = night.host_token, night.tokens[night.ids["Ann"]]
    readers = ((host, ""), (ann, ""), (None, ""), (None, "?projector=1"), (host, "/disputes"))
    pages = [TournamentPage(night, *reader, has_socket) for reader in readers for has_socket in (True, False)]

    def compare():
        for page in pages:
            page.must_become_a_fresh_one()

    night.join("Dea")
    compare()
    first, second = night.seat()
    compare()
    first_seat_wins(ready(first))
    ready(second).move(0, bid(1))
    ok(remote.post(f"{second.path}/seats/0/requests"), 201)
    case = dispute(first, 0, 2, "That deal is odd.")
    compare()
    rule(first, case)
    ok(night.attend(night.ids["Bo"], "sitting_out"))
    compare()

    told = ["That deal is odd." in "".join(page.received) for page in pages[::2]]
    assert told == [True, False, False, False, True]
    assert [page.poll() for page in pages] == [""] * len(pages)
    for page in pages[::2]:
        page.socket.close()
