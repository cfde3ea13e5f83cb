"""Starts the server: the same as `meneur serve`."""

import sys

from gm.cli import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
