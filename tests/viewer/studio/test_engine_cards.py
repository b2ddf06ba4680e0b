"""The story, verdicts, the best moves and Try again, as the replay draws them."""

import html
import re

import pytest

from events.bots.analysis import Judgement, Player, Standing, decisions, judge, summed_up
from events.canonical import canonical
from events.table.commands import Abandon, HandOver, Move
from events.table.variation import Ply, position_ids
from service.http import rates
from service.review.analysis import whole_game
from service.review.analysis.whole_game import Analysis
from service.settings import Settings
from tests.support.games import moved, random_game, started
from tests.support.library import bid, vary
from tests.support.studio import HTMX, lost_game, stored, text_of, visitor
from viewer.app import create_app
from viewer.studio import thinking
from viewer.studio.findings import Findings
from viewer.studio.questions import Question
from viewer.studio.story import luck_of, story_of
from viewer.studio.verdicts import Loss

pytestmark = pytest.mark.slow

PASS = {"type": "pass"}


@pytest.fixture(scope="module")
def analysed(ctx, api):
    """The table, its history and the worst of seat 0's turns, among the few that were judged."""
    history = lost_game("mare-balticum")
    turns = [one for one in decisions(history) if one[0].seat == 0 and len(one) == 3][2:]
    judged = [judge(history, one) for one in turns]
    table = stored(ctx, api, history)
    whole_game.conclude(ctx, table.id, judged)
    return table, history, max(judged, key=lambda one: Loss.of(one).size)


def page(browser, table, **asked):
    return text_of(browser.get(f"{table.path}/replay", query_string=asked, headers=HTMX))


def words(markup, id):
    found = re.search(rf'id="{id}"[^>]*>(.*?)</section>', markup, re.S)
    return found and " ".join(html.unescape(re.sub(r"<[^>]*>", "", found[1])).split())


def sent(*moves):
    return " ".join(canonical(move).decode() for move in moves)


def test_each_reader_gets_their_own_story_and_fair_play_has_the_luck(app, analysed):
    table, _, _ = analysed
    ann, stranger = visitor(app, table.tokens[0]), visitor(app)
    told = r"You played with \d+% accuracy, and .*gave .* The draws .* turned at move \d+"
    assert re.match(told, words(page(ann, table), "story"))
    assert words(page(ann, table, seat=1), "story").startswith("Bo played with 100% accuracy")
    assert words(page(stranger, table), "story").startswith("Pick a player")
    assert words(text_of(stranger.get(f"{table.path}/audit")), "luck").count("The draws ") == 3


@pytest.mark.parametrize(
    ("luck", "spread", "ending"),
    [
        (-0.168, 0.2, "took 17% from your chances: about one game in 5 is this unlucky."),
        (0.4, 0.2, "added 40% to your chances: about one game in 40 is this lucky."),
        (-0.9, 0.1, "one game in 1000 is this unlucky."),
        (0.02, 0.2, "about even for you."),
        (0, 0, "no bag had a say."),
    ],
)
def test_luck_comes_with_its_scale(luck, spread, ending):
    assert luck_of(Player(0, 0.3, luck, 0, 0, 90, spread), None).endswith(ending)


def test_more_than_a_whole_win_is_not_told_as_a_percentage():
    standing = Standing(2, (0.5, 0.5), (0, 0))
    found = Findings(
        Analysis("done", chances=[standing, standing], players=[Player(0, 0.5, 0, -2.06, 0, 53, 0)])
    )
    story = story_of(started("blackrock-city", 2), found, 0, None)
    assert (story.play, story.moment) == (
        "You played with 53% accuracy, and gave the win away 2.1 times over.",
        "",
    )


def test_a_verdict_is_on_its_own_turn_and_keeps_its_answer_until_asked(app, analysed):
    table, history, worst = analysed
    ann = visitor(app, table.tokens[0])
    assert words(page(ann, table, at=worst.began - 1), "verdict") is None
    hidden, shown = (page(ann, table, at=worst.seq, **more) for more in ({}, {"answer": "on"}))
    assert "(the whole turn)" in words(hidden, "verdict")
    assert [("Better:" in one, "mark-advice" in one) for one in (hidden, shown)] == [
        (False, False),
        (True, True),
    ]
    row = rf'id="move-{history.move_number(worst.seq)}".*?</a>'
    assert (
        f"graded {Loss.of(worst).grade}" in re.search(row, text_of(ann.get(f"{table.path}/replay")), re.S)[0]
    )

    ann.post(f"{table.path}/analysis/better-line", data={"at": worst.began - 1}, headers=HTMX)
    (line,) = table.api.get(f"{table.path}/variations", table.tokens[0]).json()["variations"]
    assert (line["private"], line["moves"][-1]["move"]) == (True, worst.line[-1])


def test_try_again_judges_a_turn_as_a_whole(app, analysed):
    table, _, worst = analysed

    def stage(tried="", **more):
        shown = page(visitor(app), table, at=worst.began - 1, seat=0, practice="mistake", tried=tried, **more)
        assert not re.search(r'id="standings"[^>]*>\s*<li', shown)
        return re.search(r'data-stage="(\w+)"', shown)[1], "data-move=" in shown, "The best:" in shown

    assert stage() == stage("nonsense") == stage(sent({"type": "pass"})) == ("asked", True, False)
    assert stage(sent(worst.line[0])) == ("going_on", True, False)
    assert (
        stage(sent(*worst.line))[:2] == stage(sent(*worst.line, {"type": "end_turn"}))[:2] == ("right", False)
    )
    assert stage(sent(*worst.moves)) == ("wrong", False, False)
    assert stage(answer="on") == ("answered", False, True)


def test_a_variation_has_its_own_chances_verdict_and_best_moves(app, analysed):
    table, _, worst = analysed
    at, move = worst.began - 1, {"type": "end_turn"}
    vary(table, table.tokens[1], at, "Idle", [(0, move)])
    game, line = (
        page(visitor(app), table, at=at, best_moves="on", line=line)
        for line in ("", *position_ids(at, [Ply(0, move)]))
    )
    chances = [re.search(r'id="standings".*?</ul>', one, re.S)[0] for one in (game, line)]
    assert len({tuple(re.findall(r"(\d+)%", one)) for one in chances}) == 2
    assert "useful action" in words(line, "verdict") or "misses" in words(line, "verdict")
    assert (game.count('<li class="suggestion'), "mark-choice-1" in game) == (3, True)
    assert words(game, "best-moves").startswith("The best moves for Ann")


def test_what_a_bot_played_for_someone_is_not_in_their_mistakes_or_accuracy(app, ctx, api):
    history = moved(moved(started("blackrock-city", 2), 0, bid(1)), 1, bid(2))
    history = moved(history, 1, bid(1)).after(HandOver(0, "easy", by_host=False), history.last.at)
    history = history.after(Move(0, bid(3), "bot"), history.last.at).after(Abandon("agreed"), history.last.at)
    table, own = stored(ctx, api, history), [one[0].seq for one in decisions(history) if one[0].seat == 0]
    blunders = [Judgement(seq, 0, PASS, PASS, 1, 1, 0.3, 0.6, seq, (PASS,), (PASS,)) for seq in own]
    whole_game.conclude(ctx, table.id, blunders)
    assert len(own) == 2
    flawless = Judgement(own[0], 0, PASS, PASS, 0, 1, 0, 0.6, own[0], (PASS,), (PASS,))
    assert summed_up(history, [flawless, blunders[1]])[1][0].accuracy == 100
    assert summed_up(history, blunders[:1])[1][0].accuracy < 30
    assert words(page(visitor(app, table.tokens[0]), table), "story").endswith("Try again: 1 mistake")


def test_nothing_of_the_engine_shows_while_the_game_runs(app, ctx, api):
    table = stored(ctx, api, next(one for one in random_game("blackrock-city", 3) if len(one.positions) > 9))
    ann = visitor(app, table.tokens[0])
    api.post(f"{table.path}/annotations", {"seq": 9, "text": "Well?", "question": True}, table.tokens[0])
    note = api.get(f"{table.path}/annotations", table.tokens[0]).json()["annotations"][0]
    for at in range(2, 12):
        for practice in ("mistake", note["id"]):
            shown = page(ann, table, at=at, best_moves="on", answer="on", practice=practice)
            assert not re.search(r'class="caption|best-moves|mark-choice|id="standings"[^>]*>\s*<li', shown)


def test_a_question_takes_what_is_nearly_as_good_but_not_a_move_that_is_marked_bad(app):
    before = lost_game("blackrock-city").until(2)
    with app.test_request_context():
        every = thinking.choices(before, 0)
        best, worst = every[0].move, every[-1].move

        def right(move, mark=None):
            return Question(before, 0, move, [{"mark": mark}]).right_moves()

        assert (best in right(best), worst in right(best)) == (True, False)
        assert (best in right(worst), worst in right(worst)) == (True, True)
        assert right(worst, "??") == right(best)


def test_too_many_questions_to_the_engine_leave_the_replay_working(redis_url, analysed, monkeypatch):
    monkeypatch.setattr(rates, "ADVICE", rates.Rate("no-advice", 0, rates.ADVICE.refusal))
    table, _, _ = analysed
    shown = page(visitor(create_app(Settings(redis_url=redis_url))), table, at=12, best_moves="on")
    assert ("too much advice" in shown, "game-board" in shown) == (True, True)
