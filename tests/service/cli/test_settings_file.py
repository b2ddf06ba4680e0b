import click
import pytest
from click.testing import CliRunner

from service.cli import main
from service.cli.options import serve_options, server_settings

WRITTEN = """# Our server
lan = true
port = 8123
public-url = "https://games.example.org"
passphrase = "tre sild på Læsø"
trusted_proxies = ["127.0.0.1", "10.0.0.0/8"]
rate_limits = false
allow_unsafe_redis = true
backup_dir = "copies"
"""


@click.command()
@serve_options
def read_settings(**options):
    return server_settings(options)


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.setattr("service.monitoring.logs.logging.basicConfig", lambda **options: None)

    def run(content, *flags, **env):
        (tmp_path / "timeglas.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        arguments = [*flags, "--data-dir", str(tmp_path)]
        result = CliRunner().invoke(read_settings, arguments, env=env, standalone_mode=False)
        return result.return_value or result.exception.format_message()

    return run


@pytest.mark.parametrize(
    "saved", [WRITTEN.encode(), WRITTEN.replace("\n", "\r\n").encode("utf-8-sig")], ids=["plain", "Notepad"]
)
def test_every_kind_of_value_is_read(read, saved, tmp_path):
    settings = read(saved)
    assert (settings.host, settings.port, settings.public_url) == (
        "0.0.0.0",
        8123,
        "https://games.example.org",
    )
    assert (settings.passphrase, settings.backup_dir) == ("tre sild på Læsø", str(tmp_path / "copies"))
    assert settings.trusted_proxies == ("127.0.0.1/32", "10.0.0.0/8")
    assert (settings.rate_limits, settings.allow_unsafe_redis) == (False, True)


def test_a_variable_wins_over_it_and_a_flag_over_both(read):
    assert read(WRITTEN, TIMEGLAS_PORT="1").port == 1
    assert read(WRITTEN, "--port", "2", TIMEGLAS_PORT="1").port == 2
    assert read(WRITTEN, TIMEGLAS_HOST="127.0.0.2").host == "127.0.0.2"
    assert read('host = "127.0.0.2"', "--lan").host == "0.0.0.0"
    assert read(WRITTEN, TIMEGLAS_ALLOW_UNSAFE_REDIS="off").allow_unsafe_redis is False


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (
            'pasphrase = "herring"',
            "'pasphrase' is not a setting that this file can hold. Did you mean passphrase?",
        ),
        ('[server]\npassphrase = "herring"', "'server' is not a setting"),
        ('data_dir = "/elsewhere"', "'data_dir' is not a setting"),
        ("passphrase = “herring”", "line 1, column 14"),
        ("port = 70000", "port: '70000' is not a number from 0 to 65535"),
        ('lan = "maybe"', "lan: 'maybe' is not one of"),
        ("port = 2027-01-01", "give text in quotes"),
        ('public_url = "http://a.example"\npublic-url = "http://b.example"', "given twice"),
        ('redis_url = "redis://:herring/x@127.0.0.1"', "percent-encode"),
        ('passphrase = "herring på Læsø"'.encode("cp1252"), "is not in UTF-8"),
        ('passphrase = "herring"'.encode("utf-16"), "is not in UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_no_secret(read, content, words, tmp_path):
    message = read(content)
    assert message.startswith(str(tmp_path / "timeglas.toml"))
    assert words in message
    assert "herring" not in message


def test_a_name_that_notepad_has_added_to_is_not_passed_over(tmp_path):
    (tmp_path / "timeglas.toml.txt").write_text(WRITTEN)
    assert "Take .txt off" in CliRunner().invoke(main, ["tables", "--data-dir", str(tmp_path)]).output


def test_every_command_on_a_store_reads_it_and_no_help_shows_a_secret(tmp_path, redis_url):
    (tmp_path / "timeglas.toml").write_text(f'redis_url = "{redis_url}"\npassphrase = "herring"')
    assert CliRunner().invoke(main, ["operator", "--data-dir", str(tmp_path)]).exit_code == 0
    assert [path.name for path in tmp_path.iterdir()] == ["timeglas.toml"]
    for command in set(main.list_commands(None)) - {"verify"}:
        shown = CliRunner().invoke(main, [command, "--data-dir", str(tmp_path), "--help"])
        assert (shown.exit_code, "herring" in shown.output, redis_url in shown.output) == (0, False, False)
