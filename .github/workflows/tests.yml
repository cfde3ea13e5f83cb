name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      PYTHONUTF8: "1"
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y webkitgtk-webdriver xvfb nginx-light
      - if: runner.os != 'Windows'
        run: scripts/test
      # The shell scripts expect a Unix virtual environment.
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          python -m pip install -r requirements-dev.txt
          python -m playwright install chromium
          python -m pytest -n logical
