import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest

from bench.server import KEY, RELEASE, path_of, phone_stream
from gm import limits
from tests.laptop import NAMES, hands


def events(server, game, stack):
    connection = stack.enter_context(closing(server.connect()))
    connection.request("GET", path_of(game, "events"))
    response = connection.getresponse()
    assert response.headers.get_content_type() == "text/event-stream"
    for line in response:
        if line.startswith(b"id: "):
            yield int(line[4:]), json.loads(response.readline()[6:])


def test_an_event_comes_on_connecting_and_on_each_change_and_drafts_repeat_the_id(server):
    game = server.create("kids", NAMES)
    with ExitStack() as stack:
        stream = events(server, game, stack)
        assert next(stream) == (1, {"version": 1, "report": game["report"]})
        server.do(game, "tap", fields={"hands.of.p1": "1"})
        for _ in range(3):
            game = server.act(game, hands(p2=1))
        received = [next(stream) for _ in range(4)]
        assert [version for version, _ in received] == [1, 2, 3, 4]
        assert received[-1][1]["report"] == game["report"]
        server.fetch("POST", path_of(game, "referee") + "/delete")
        assert list(stream) == []


def test_past_the_stream_limit_phones_poll_the_referee_is_served_and_ctrl_c_still_stops(server):
    game = server.create("kids", NAMES)
    live = phone_stream(game)
    with ExitStack() as stack:
        streams = [stack.enter_context(server.listen(live)) for _ in range(limits.STREAMS + 20)]
        statuses = [stream.recv(12)[9:] for stream in streams]
        assert statuses.count(b"200") == limits.STREAMS >= 500 and statuses.count(b"503") == 20
        server.act(game, hands(p1=3))
        assert "3 votes" in json.loads(server.fetch("GET", live + "&poll")[1])["html"]
        assert server.fetch("GET", path_of(game, "referee"))[0] == 200
        assert server.stop() == 0 or sys.platform == "win32"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change another process's limits")
def test_a_server_that_cannot_start_a_thread_refuses_streams_says_so_and_serves_the_rest(capfd, server):
    server.stop()
    # Again, so that its log is captured with the test's.
    server.start()
    game = server.create("kids", NAMES)
    live, process = phone_stream(game), psutil.Process(server.process.pid)
    with ExitStack() as stack:
        assert {stack.enter_context(server.listen(live)).recv(12)[9:] for _ in range(20)} == {b"200"}
        process.rlimit(psutil.RLIMIT_AS, (process.memory_info().vms + 100 * limits.MB, psutil.RLIM_INFINITY))
        streams = [stack.enter_context(server.listen(live)) for _ in range(150)]
        assert {stream.recv(12)[9:] for stream in streams} == {b"200", b"503"}
        referee = stack.enter_context(closing(server.connect()))
        key = {"Authorization": f"Bearer {KEY}"}
        referee.request("GET", f"{path_of(game, 'referee')}/live?release={RELEASE}", headers=key)
        assert referee.getresponse().status == 200
        server.act(game, hands(p1=3))
        assert "3 votes" in json.loads(server.fetch("GET", live + "&poll")[1])["html"]
        assert server.fetch("GET", "/")[0] == 200
        assert server.stop() == 0
    assert "cannot start another thread" in capfd.readouterr().err


def test_forty_phones_sending_at_once_all_get_through_beside_the_referees_taps(server):
    game = server.create("kids", [f"Child {n}" for n in range(41)])
    server.do(game, "phones", on=True)
    server.do(game, "tap", fields={"step": "card"})
    entries, together = path_of(game, "watch") + "/entries", threading.Barrier(41)

    def phone(seat):
        cookie = {"Cookie": f"device=phone{seat}", "Authorization": ""}
        claimed = server.fetch("POST", entries, {"field": "seat", "value": f"p{seat}"}, **cookie)
        entry = {"field": "text", "value": f"text {seat}", "round": "live.0.0."}
        together.wait(30)
        return claimed[0], server.fetch("POST", entries, entry, **cookie)[0]

    with ThreadPoolExecutor(40) as pool:
        answers = pool.map(phone, range(1, 41))
        together.wait(30)
        server.do(game, "tap", fields={"text.p41": "text 41"})
        assert set(answers) == {(200, 200)}
    texts = re.findall(r">\s*text (\d+)\s*</", server.do(game, "tap", fields={}))
    assert texts == [str(seat) for seat in range(1, 42)]
