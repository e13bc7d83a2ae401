"""Settings from a TOML file and from flags."""

import codecs
from pathlib import Path

import asyncssh
import pytest
from msgspec import structs

from server.cli import serve
from server.cli.config import Config
from server.cli.main import main
from server.faults import CannotStart

ADMIN = "SHA256:" + "A" * 43
EVERYTHING = f"""# Friday's party
host = "127.0.0.1"
port = 4000
public-address = "cards.example:22"
web-port = 8080
no-web = true
public-url = "https://cards.example"
data-dir = "/srv/cards"
host_keys = "/srv/keys"
password = "olé olé"
family = true
admins = ["{ADMIN}"]
max-connections = 50
max-per-address = 20
"""
EXPECTED = Config(
    host="127.0.0.1",
    port=4000,
    public_address="cards.example:22",
    web_port=8080,
    no_web=True,
    public_url="https://cards.example",
    data_dir=Path("/srv/cards"),
    host_keys=Path("/srv/keys"),
    password="olé olé",
    family=True,
    admins=(ADMIN,),
    max_connections=50,
    max_per_address=20,
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "party.toml"


@pytest.fixture
def start(file, monkeypatch, capsys):
    """Runs the command up to where it would serve. Gives its settings, or its one line of complaint."""

    def run(written, *flags):
        if written is not None:
            file.write_bytes(written if isinstance(written, bytes) else written.encode())
        monkeypatch.setattr(serve, "serve", lambda config: config)
        if (outcome := main(["--config", str(file), *flags])) != 1:
            return outcome
        (line,) = capsys.readouterr().err.splitlines()
        return line

    return run


def test_every_setting_can_be_in_the_file_or_be_a_flag(start):
    untested = [name for name, usual in structs.asdict(Config()).items() if getattr(EXPECTED, name) == usual]
    assert untested == ["presets"], "Only presets have no flag"
    assert start(EVERYTHING) == EXPECTED
    flags = (
        "--host 127.0.0.1 --port 4000 --public-address cards.example:22 --data-dir /srv/cards --host-keys /srv/keys "
        f"--family --admin {ADMIN} --max-connections 50 --max-per-address 20 "
        "--web-port 8080 --no-web --public-url https://cards.example"
    )
    assert start("", *flags.split(), "--password", "olé olé") == EXPECTED


@pytest.mark.parametrize("typed", ["https://cards.example/", " HTTPS://Cards.Example:443 "])
def test_a_public_url_may_be_typed_loosely(start, typed):
    assert start("", "--public-url", typed).public_url == "https://cards.example"


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://Example.com/Party/", "https://example.com/Party"),
        ("http://example.com:80/~ann/games/v1.2", "http://example.com/~ann/games/v1.2"),
        ("http://example.com:8080/tvs", "http://example.com:8080/tvs"),
    ],
)
def test_a_public_url_may_have_a_path(start, typed, kept):
    assert start("", "--public-url", typed).public_url == kept


@pytest.mark.parametrize("path", ["/tv", "/Join/us", "/page", "/stream", "/input", "/rejoin"])
def test_its_path_may_not_be_one_of_the_games_own(start, path):
    assert "one of the game's addresses" in start("", "--public-url", f"https://a{path}")


@pytest.mark.parametrize(
    "typed",
    ["cards.example", "ftp://a", "https://a:99999", "http://", "http://a b", "https://ann@a", "https://a/b?c",
     "https://a/b#c", "https://a//b", "https://a/../b", "https://a/b c", "https://a/b;c", "https://a/{b}",
     'https://a/"b', "https://a/%62", "https://a/é"],
)  # fmt: skip
def test_a_public_url_that_cannot_work_is_refused(start, typed):
    assert "must be like https://party.example.com" in start("", "--public-url", typed)


def test_flags_win_even_when_they_give_the_default(start):
    config = start(EVERYTHING, "--port", "2222", "--password", "", "--no-family")
    assert config == structs.replace(EXPECTED, port=2222, password="", family=False)


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_file_saved_on_windows_reads_the_same(start, mark, encoding):
    assert start(mark + EVERYTHING.replace("\n", "\r\n").encode(encoding)) == EXPECTED


def test_paths_are_beside_the_file(start, tmp_path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_public_key(tmp_path / "ann.pub")
    config = start('data-dir = "data"\nadmins = ["ann.pub"]')
    assert (config.data_dir, config.admin_fingerprints) == (tmp_path / "data", {key.get_fingerprint()})


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        ('pasword = "x"', "there is no setting 'pasword'. Did you mean password?"),
        ('admin = "ann.pub"', "Did you mean admins?"),
        ("[zzz]", "The settings are host, port,"),
        ('port = "many"', "port is wrong. Expected `int`, got `str`"),
        ("password = 1234", "password is wrong. Expected `str`, got `int`"),
        ("data-dir = 3", "data-dir is wrong. Expected a path in quotes"),
        ('data-dir = "~no-such-person/cards"', "unknown user"),
        ('data-dir = "a"\ndata_dir = "b"', "data_dir is set twice"),
        ("port = 1\npassword = secret", "line 2"),
        (EVERYTHING.encode("cp1252"), "Save it as UTF-8"),
        (None, "No such file"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_one_line_that_names_the_file(start, file, written, complaint):
    line = start(written)
    assert str(file) in line
    assert complaint in line


@pytest.mark.parametrize("written", [ADMIN, f"{ADMIN}=", f"{ADMIN} ann@laptop (ED25519)", f"256 {ADMIN} ann (ED25519)"])
def test_an_admins_fingerprint_may_be_pasted_as_ssh_keygen_prints_it(start, written):
    assert start("", "--admin", written).admin_fingerprints == {ADMIN}
    assert start(f'admins = ["{written}"]').admin_fingerprints == {ADMIN}


@pytest.mark.parametrize("written", [ADMIN[:-1], f"{ADMIN}A", "/dev/zero"])
def test_an_admin_that_could_never_match_is_refused(start, written):
    with pytest.raises(CannotStart, match="is not a public key"):
        assert start("", "--admin", written).admin_fingerprints


@pytest.mark.parametrize(
    ("written", "complaint"),
    [
        (f"port = {'[' * 2000}{']' * 2000}", "nested too deeply"),
        (f"port = {'9' * 5000}", "thousands of digits"),
        (f"port = 0x{'f' * 5000}", "between 0 and 65535"),
        (f'public-address = "box:{"9" * 5000}"', "between 0 and 65535"),
        (f"{'x' * 50_000} = 1", "there is no setting"),
        ('data-dir = "a\\u0000b"', "Expected a path"),
        ("#" * 100_001, "the most is 100 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_an_absurd_file_is_refused_in_one_short_line(start, written, complaint):
    line = start(written)
    assert complaint in line
    assert len(line) < 420


def test_an_endless_file_or_an_absurd_flag_is_refused_in_one_short_line(start, capsys):
    assert "the most is 100 kB" in start("", "--config", "/dev/zero")
    with pytest.raises(SystemExit, match="2"):
        main(["--port", "9" * 5000])
    (line,) = capsys.readouterr().err.splitlines()
    assert len(line) < 420
