import pytest

from service.ops.hosting import conda
from service.ops.hosting.console import HostingError
from service.ops.hosting.redis_program import find_redis


def pretend_server(prefix, banner):
    program = prefix / "bin/redis-server"
    program.parent.mkdir(parents=True)
    program.write_text(f"#!/bin/sh\necho '{banner} sha=00000000:0 bits=64'\n")
    program.chmod(0o755)
    return program


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A machine with no Redis, on which a download gives one that says it is 8.8.0."""

    def download(package, versions):
        return pretend_server(tmp_path / "cache/redis-8.8.0", "Redis server v=8.8.0").parents[1]

    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(conda, "cache", lambda: tmp_path / "cache")
    monkeypatch.setattr(conda, "download", download)
    return tmp_path


def test_a_recent_redis_on_path_is_used(machine):
    program = pretend_server(machine, "Redis server v=7.0.15")
    assert find_redis().path == program


@pytest.mark.parametrize("banner", [None, "Redis server v=6.2.7", "Valkey server v=8.1.1"])
def test_otherwise_one_is_installed_once_and_the_user_is_told(machine, banner, capsys):
    if banner:
        pretend_server(machine, banner)
    assert find_redis().version == find_redis().version == (8, 8, 0)
    assert capsys.readouterr().err.count("Installing conda-forge's") == 1


@pytest.mark.parametrize("on_path", ["7.0.15", "9.0.0"])
def test_a_folder_keeps_to_the_release_that_wrote_it(machine, on_path):
    installed = find_redis()
    pretend_server(machine, f"Redis server v={on_path}")
    assert find_redis(written_by=(8, 8, 0)) == installed


def test_a_folder_is_never_given_to_an_older_release(machine):
    pretend_server(machine, "Redis server v=7.0.15")
    assert find_redis(written_by=(7, 4, 1)).version == (8, 8, 0)


def test_a_failed_download_gets_one_line_with_the_ways_out(tmp_path, monkeypatch):
    (tmp_path / "rattler.py").write_text("def __getattr__(name): raise RuntimeError('no route\\nto host')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(conda, "cache", lambda: tmp_path)
    with pytest.raises(HostingError, match=r"\(no route to host\)\. Put a redis-server on PATH, or pass"):
        find_redis()
