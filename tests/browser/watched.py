"""Every moment that a phone or the TV can show, with long names and words.

Each generator plays a game on the server, and yields the game and a name at each moment.
"""

WORD = "emberlucoquer"
DEFINITION = "s’entêter dans une idée fausse au point de ne plus rien vouloir entendre"
CARD = {"colour": "yellow", "face": "word", "word": WORD, "definition": DEFINITION}


def show(page, path):
    """Opens a live page, and waits for its stream, its fonts and its layout."""
    page.goto(path)
    page.locator("body.online").wait_for()
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")


def bluff(seat):
    return f"un outil de charpentier qui sert à tracer {seat} lignes extraordinairement droites"


def ids(game):
    return [player["id"] for player in game["record"]["players"]]


def act(server, game, action):
    return server.act(server.api("GET", f"/{game['id']}"), action)


def dico(server, names):
    squares = [(column + 1, row + 1) for column in range(len(names)) for row in range(4)]
    cards = [{**CARD, "at": at, "face": ("word", "definition")[sum(at) % 2]} for at in squares]
    game = server.create("dico", names, cards=[{**cards[0], "holder": "p2"}, *cards[1:]])
    players = ids(game)
    votes = {player: "p2" if seat % 2 else "p3" for seat, player in enumerate(players, 1)} | {"p3": "p1"}
    texts = {player: bluff(seat) for seat, player in enumerate(players, 2)}
    yield game, "opening"
    act(server, game, {"type": "round", "votes": votes, "correct": ["p2"]})
    yield game, "moved"
    server.do(game, "phones", on=True)
    server.do(game, "start_timer", name="write")
    yield game, "writing"
    server.do(game, "tap", fields={"phase": "vote", **{f"text.{p}": text for p, text in texts.items()}})
    yield game, "voting"
    act(server, game, {"type": "round", "votes": dict.fromkeys(players) | {"p2": "p1"}, "proposals": texts})
    yield game, "told"
    act(server, game, {"type": "end"})
    yield game, "over"


def kids(server, names):
    game = server.create("kids", names, options={"target": 99})
    texts = {player: bluff(seat) for seat, player in enumerate(ids(game)[:12], 2)}
    slips = [{"authors": [p], "votes": 3 - n, "text": texts[p]} for n, p in enumerate(list(texts)[:3])]
    card = {f"card.{name}": value for name, value in CARD.items()}
    yield game, "opening"
    act(server, game, {"type": "round", "slips": slips, "card": CARD})
    yield game, "result"
    server.do(game, "phones", on=True)
    server.do(game, "tap", fields={"step": "card", **card})
    yield game, "writing"
    server.do(game, "tap", fields={"step": "vote", **{f"text.{p}": text for p, text in texts.items()}})
    yield game, "voting"
    act(server, game, {"type": "end"})
    yield game, "over"


def teams(server, names):
    players = [
        {"id": f"p{seat + 1}", "name": name, "team_members": names[seat::6]}
        for seat, name in enumerate(["Les Renards", "Les Hiboux", "Les Pandas", "Les Tigres", "A", "B"])
    ]
    game = server.create("kids", names, players=players, options={"target": 99})
    yield game, "opening"
    slips = [{"authors": [f"p{seat}"], "votes": 4 - seat} for seat in (1, 2, 3)]
    act(server, game, {"type": "round", "slips": slips})
    yield game, "result"
    act(server, game, {"type": "end"})
    yield game, "over"


def maudit(server, names):
    game = server.create("maudit", names)
    turn = {"type": "turn", "required": 3, "found_at": 3, "finders": ["p2"], "hex": "p3", "cursed": True}
    yield game, "opening"
    act(server, game, {**turn, "word": WORD})
    yield game, "cursed"
    act(server, game, {"type": "end"})
    yield game, "over"
