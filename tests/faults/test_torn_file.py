"""What a power cut can leave of Redis's append-only file."""

import pytest

from service.cli.store import open_store
from service.ops.hosting.append_only_file import repair_tail
from service.ops.hosting.console import HostingError
from service.store.connection import connect


def command(*words):
    return b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%s\r\n" % (len(word), word) for word in words)


def move(name):
    writes = command(b"RPUSH", b"moves", name) + command(b"SET", b"last", name)
    return command(b"MULTI") + writes + command(b"EXEC")


@pytest.fixture
def file(tmp_path):
    """The append-only file of a stopped server in `tmp_path`, with two moves in it."""
    with open_store(tmp_path, None, create=True) as store, connect(store.redis_url) as client:
        for name in ("launch", "sail"):
            client.pipeline().rpush("moves", name).set("last", name).execute()
    [written] = tmp_path.glob("redis/appendonlydir/*.incr.aof")
    return written


@pytest.mark.parametrize(
    "tail",
    [
        move(b"fish")[:-30],
        move(b"fish").removesuffix(command(b"EXEC")),
        move(b"fish")[:40] + bytes(4096),
        b"\xffrot",
    ],
    ids=["cut in a command", "cut before the commit", "zeros", "garbage"],
)
def test_a_torn_tail_is_copied_repaired_and_reported(tmp_path, file, tail, capsys):
    torn = file.read_bytes() + tail
    file.write_bytes(torn)

    with open_store(tmp_path, None) as store:
        assert connect(store.redis_url).lrange("moves", 0, -1) == [b"launch", b"sail"]

    [copy] = tmp_path.glob("redis/torn-*.aof")
    assert copy.read_bytes() == torn
    [line] = capsys.readouterr().err.splitlines()
    assert f"Its {len(tail)} bytes were cut off" in line
    assert line.endswith(str(copy))


def test_a_move_cut_at_any_byte_is_dropped_whole(tmp_path, file):
    sound = file.read_bytes()
    assert not repair_tail(tmp_path / "redis", {file.name: len(sound)})
    for length in range(1, len(move(b"fish"))):
        file.write_bytes(sound + move(b"fish")[:length])
        assert repair_tail(tmp_path / "redis", {file.name: len(sound)})
        assert file.read_bytes() == sound


@pytest.mark.parametrize(
    "rot", [b"\x00\x00\r\nlaunch", b"$9999\r\nlaunch"], ids=["garbage", "a wrong length"]
)
def test_damage_further_in_stops_the_start_and_changes_nothing(tmp_path, file, rot):
    damaged = file.read_bytes().replace(b"$6\r\nlaunch", rot, 1)
    file.write_bytes(damaged)
    with (
        pytest.raises(
            HostingError, match=r"nothing was started or changed.\n.* cannot be read past byte \d+"
        ),
        open_store(tmp_path, None),
    ):
        pass
    assert file.read_bytes() == damaged


def test_other_damage_stops_the_start_in_the_words_of_redis(tmp_path, file):
    file.write_bytes(file.read_bytes() + command(b"FISH"))
    with pytest.raises(HostingError, match=r"Redis cannot open .*FISH"), open_store(tmp_path, None):
        pass
