"""The `meneur` command. Each subcommand imports only what it needs, so that it starts at once."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from gm import limits
from gm.errors import Refusal, bad_record
from gm.i18n.phrases import Phrase, say, spell

PORT = 8765


def main(arguments: Sequence[str] | None = None) -> int:
    given = list(sys.argv[1:] if arguments is None else arguments)
    if not given or (given[0].startswith("-") and given[0] not in ("-h", "--help")):
        given.insert(0, "serve")
    options = _parser().parse_args(given)
    if options.run is not _serve:
        # Windows would otherwise pipe in its legacy code page.
        for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding=encoding, errors="replace")
    try:
        return int(options.run(options) or 0)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        print(f"{error.filename}: {error.strerror}.", file=sys.stderr)
    return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="meneur", description="A game-master assistant for word games.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: object, name: str, summary: str, data: bool = False) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary)
        sub.set_defaults(run=run)
        if data:
            sub.add_argument("--data", type=Path, metavar="DIR", help="default: your data folder")
        return sub

    serve = command(_serve, "serve", "serve the pages (the default)", data=True)
    serve.add_argument("--host", default="0.0.0.0", help="default: all interfaces")
    serve.add_argument("--port", type=_port, default=PORT, help="default: %(default)s")
    serve.add_argument("--public-url", type=_url, metavar="URL", help="the base of links and QR codes")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page")
    command(_replay, "replay", "print each record's report").add_argument("files", nargs="+", type=Path)
    deck = command(_deck, "deck", "print a word list as JSON")
    deck.add_argument("file", nargs="?", type=Path, help="default: Meneur's words")
    deck.add_argument("--language", choices=("fr", "en"), default="fr", help="of Meneur's words; default: fr")
    command(_names, "names", "print a class list's first names as JSON").add_argument("file", type=Path)
    command(_family, "family", "print 1 for each word<TAB>word line that looks like one family, or 0")
    command(_backup, "backup", "save everything to a new file", data=True).add_argument("file", type=Path)
    command(_restore, "restore", "add a backup's games and word lists", data=True).add_argument(
        "file", type=Path
    )
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError("give an address such as https://games.example.org")
    return text.rstrip("/")


def _folder(options: argparse.Namespace) -> Path:
    import platformdirs

    return Path(options.data or platformdirs.user_data_path("meneur", appauthor=False)).expanduser()


def _head(path: Path, limit: int) -> bytes:
    """Reads a file up to one byte past the limit, which is enough to refuse it."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def _serve(options: argparse.Namespace) -> None:
    from gm.server import serve

    serve(options.host, options.port, _folder(options), options.public_url, not options.no_browser)


def _replay(options: argparse.Namespace) -> int:
    from gm.play import record
    from gm.play.replay import replay

    failed = False
    for path in options.files:
        try:
            try:
                data = _head(path, limits.RECORD_BYTES)
            except OSError as error:
                cause = say("%(file)s cannot be read: %(detail)s.", file=str(path), detail=error.strerror)
                raise bad_record(cause) from None
            line = replay(record.load(data)).report()
        except Refusal as refusal:
            line, failed = refusal.as_json(), True
        print(json.dumps(line, ensure_ascii=False))
    return failed


def _deck(options: argparse.Namespace) -> None:
    import msgspec

    from gm.lists import read_deck
    from gm.lists.words.builtin import builtin_levels

    if options.file:
        cards = msgspec.to_builtins(read_deck(_head(options.file, limits.DECK_BYTES), _notify))
    else:
        levels = builtin_levels(options.language)
        cards = [{**msgspec.to_builtins(card), "level": level} for card, level in levels.items()]
    print(msgspec.json.encode(cards).decode())


def _names(options: argparse.Namespace) -> None:
    from gm.lists import read_class_list

    print(json.dumps(read_class_list(_head(options.file, limits.DECK_BYTES), _notify), ensure_ascii=False))


def _notify(notice: Phrase) -> None:
    print(spell(notice), file=sys.stderr)


def _family(_: argparse.Namespace) -> int:
    from gm.games.maudit.family import shared_stem

    failed = False
    for number, line in enumerate(sys.stdin, 1):
        words = line.rstrip("\r\n").split("\t")
        if len(words) < 2 and line.strip():
            print(f"Line {number}: two words and a tab between them were expected.", file=sys.stderr)
            failed = True
        # A line of output for every line of input, so that the two stay aligned.
        print(int(len(words) > 1 and shared_stem(words[0], words[1]) is not None), flush=True)
    return failed


def _write_new(path: Path, data: bytes) -> None:
    """Writes a file that is not there yet, whole or not at all."""
    file = path.open("xb")
    try:
        with file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
    except BaseException:
        path.unlink()
        raise


def _backup(options: argparse.Namespace) -> None:
    from gm.service.meneur import backup_of

    data, whole = backup_of(_folder(options))
    try:
        _write_new(options.file, data)
    except OSError as error:
        cause = say(
            "Nothing was saved to %(file)s: %(detail)s.", file=str(options.file), detail=error.strerror
        )
        raise Refusal("storage", cause) from None
    print(f"Saved to {options.file}.")
    if not whole:
        print("The database is damaged: this backup holds only what could be read.", file=sys.stderr)


def _restore(options: argparse.Namespace) -> None:
    from gm.service.meneur import Meneur

    with options.file.open("rb") as file, closing(Meneur(_folder(options))) as meneur:
        restored = meneur.backups.restore(file)
    lines = {
        "Games added": len(restored.ids("added")),
        "Games updated": len(restored.ids("updated")),
        "Games already here": len(restored.ids("unchanged")),
        "Games that differ, kept as an uncounted second copy": len(restored.ids("copy")),
        "Half-entered rounds taken from the backup": len(restored.ids("taken")),
        "Half-entered rounds that differ, left as they are here": len(restored.ids("left")),
        "Word lists added": restored.decks_added,
        "Word lists already here": restored.decks_unchanged,
        "Word lists damaged in the backup, left out": restored.decks_damaged,
    }
    print(
        "\n".join(f"{label}: {count}." for label, count in lines.items() if count) or "The backup is empty."
    )
