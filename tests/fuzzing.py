"""Hypothesis's settings for every test that uses it."""

import os

from hypothesis import HealthCheck, settings

# `scripts/test --quick` sets it.
DIVISOR = 5 if os.environ.get("GM_FEWER_EXAMPLES") else 1


def seeded(examples):
    """Returns settings that try the same examples at each run, however slow the machine."""
    return settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=examples // DIVISOR,
        suppress_health_check=list(HealthCheck),
    )
