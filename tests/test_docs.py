"""The manual: its links, and its examples run as printed."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from bench.server import KEY, ROOT, Server
from tests.doc_examples import PAGES, blocks, commands
from tests.laptop import NAMES, hands

RUN_HERE = ("curl ", "meneur --", "meneur backup ", "meneur restore ", "python -m bench.family ")
# They need the network: see tests/server/test_install.py.
RUN_WITH_THE_INSTALLATION = ("scripts/start", "uv run ")
# This suite, its checkers, the build that tests/standalone makes, and benchmarks that take minutes.
NOT_RUN = ("scripts/test", "scripts/check-static", "scripts/standalone ", ".venv/bin/", "python -m bench")

needs_a_shell = pytest.mark.skipif(not shutil.which("sh"), reason="The examples are for a POSIX shell.")


def run(command, folder, **variables):
    """Returns what `command` prints. `meneur` works on the data in $DATA, never on the user's."""
    names = 'python() { "$PYTHON" "$@"; }; meneur() { python -m gm "$@" --data "$DATA"; }'
    variables |= {"PYTHON": sys.executable, "PYTHONPATH": str(ROOT), "no_proxy": "*"}
    shell = ["sh", "-ec", f"{names}; {command}"]
    done = subprocess.run(
        shell, cwd=folder, env=os.environ | variables, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def links(page):
    """Returns each file of the project that `page` links to, with the anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, anchor in links(page):
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


def test_the_readme_links_to_every_page_and_no_picture_is_unused():
    readme = ROOT / "README.md"
    assert set(PAGES) - {target for target, _ in links(readme)} <= {readme}
    assert set(ROOT.glob("docs/images/*")) <= {target for page in PAGES for target, _ in links(page)}


def test_no_example_is_forgotten():
    known = RUN_HERE + RUN_WITH_THE_INSTALLATION + NOT_RUN
    assert [command for command in commands() if not command.startswith(known)] == []


@needs_a_shell
@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed.")
def test_the_curl_example_adds_a_turn(server, tmp_path):
    [example] = commands("curl ")
    game = server.create("maudit", NAMES)
    assert "localhost:8765" in example
    answer = run(
        example.replace("localhost:8765", f"127.0.0.1:{server.port}"), tmp_path, KEY=KEY, ID=game["id"]
    )
    assert json.loads(answer) == server.api("GET", f"/{game['id']}")
    assert [action["type"] for action in json.loads(answer)["record"]["actions"]] == ["turn"]


@pytest.mark.parametrize(
    "content_type",
    [None, "text/plain", "application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "nonsense"],
)
def test_the_json_routes_read_their_body_whatever_its_content_type(laptop, content_type):
    def send(method, path, body):
        answer = laptop.web.open(path, method=method, data=json.dumps(body), content_type=content_type)
        assert answer.status_code in (200, 201), answer.text
        return answer.json

    game = send("POST", "/api/games", laptop.create("kids").get()["record"])
    for method, route in (
        *(("POST", "actions"), ("PUT", "actions/1"), ("POST", "actions/1")),
        *(("DELETE", "actions/1"), ("POST", "undo"), ("POST", "redo")),
    ):
        version = game["version"]
        # Read as a form, this key would give the field that marks a form sent twice.
        body = {"key": f"&once={version}&", "version": version, "action": hands(p1=version)}
        game = send(method, f"/api/games/{game['id']}/{route}", body)
        assert game["version"] == version + 1


def test_the_example_for_a_reverse_proxy_gives_links_under_its_public_address(tmp_path):
    [example] = commands("meneur --")
    _, *options = shlex.split(example)
    public = options[options.index("--public-url") + 1]
    with closing(Server(tmp_path, command=[sys.executable, "-m", "gm", *options])) as server:
        assert server.create("dico", NAMES)["urls"]["watch"].startswith(f"{public}/")


@needs_a_shell
def test_the_backup_examples_carry_a_game_to_another_machine(laptop, elsewhere, tmp_path):
    [backup], [restore] = commands("meneur backup "), commands("meneur restore ")
    game = laptop.create("kids", actions=[hands(p1=2)])
    run(backup, tmp_path, DATA=str(laptop.folder))
    elsewhere.meneur.close()
    run(restore, tmp_path, DATA=str(elsewhere.folder))
    elsewhere.restart()
    assert elsewhere.game(game.id).scores == [2, 0, 0, 0]


@needs_a_shell
def test_the_family_example_measures_a_file_of_pairs(tmp_path):
    [example] = commands("python -m bench.family ")
    (tmp_path / "PAIRS.tsv").write_text("chat\tchaton\trelated\nchat\tchapeau\tlookalike\n")
    whole = run(example, tmp_path).splitlines()[-1]
    assert whole.split() == ["whole", "100.0%", "(1/1)", "0.0%", "(0/1)", "-"]


def test_the_example_record_gives_the_example_report(laptop):
    record, report = map(json.loads, blocks(ROOT / "docs" / "record.md", "json")[:2])
    given = laptop.web.post("/api/games", json=record).json["report"]
    assert {key: given[key] for key in report} == report
