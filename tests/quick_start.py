"""Spares each test's application the compiling that would take most of its time, and its games the show.

`python -m tests.quick_start FOLDER ARGUMENTS` is `python -m gm ARGUMENTS` with the same savings.
"""

import runpy
import sys
from contextlib import suppress
from functools import cache, wraps

from flask import Flask
from jinja2 import FileSystemBytecodeCache
from msgspec import structs
from werkzeug.routing import Rule

from gm.play.game import Settings
from gm.service.games import Games


class SharedTemplates(FileSystemBytecodeCache):
    def dump_bytecode(self, bucket):
        # Some tests fill the disk, which the product's own templates do not need.
        with suppress(OSError):
            super().dump_bytecode(bucket)


def share_templates(folder):
    """Makes every application keep its compiled templates in `folder`."""
    create = Flask.create_jinja_environment

    def create_with_cache(app):
        environment = create(app)
        environment.bytecode_cache = SharedTemplates(str(folder))
        return environment

    Flask.create_jinja_environment = create_with_cache


def defer_url_builders():
    """Makes Werkzeug compile a route's URL builder on first use: a test uses few of them."""
    compile_builder = Rule._compile_builder

    def deferred(rule, append_unknown=True):
        builder = cache(lambda: compile_builder(rule, append_unknown))
        return lambda *bound, **values: builder()(*bound, **values)

    Rule._compile_builder = deferred


def start_games_without_the_show():
    """Spares tests the wait after each move. The command `staging` switches a game's show back on."""
    create = Games.create

    @wraps(create)
    def create_without(*arguments, settings=None, **named):
        return create(*arguments, settings=structs.replace(settings or Settings(), show=False), **named)

    Games.create = create_without


def install(folder):
    share_templates(folder)
    defer_url_builders()
    start_games_without_the_show()


if __name__ == "__main__":
    install(sys.argv.pop(1))
    runpy.run_module("gm", run_name="__main__")
