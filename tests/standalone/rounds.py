"""A round of each game for three players, as the buttons to press before Confirm."""

ROUNDS = {
    kind: [f'[data-field="{field}"][value="{value}"]' for field, value in taps.items()]
    for kind, taps in {
        "dico": {"vote.p1": "p2", "vote.p2": "p1", "vote.p3": "p1", "holder": "p2"},
        "kids": {"hands.of.p1": 2},
        "maudit": {"nobody": 1},
    }.items()
}
