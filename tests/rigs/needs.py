"""What a test does when the machine lacks something."""

import os

import pytest

# For tests whose sound plays in real time: a busy machine can drop some of it, and the game then rightly ignores it.
IN_REAL_TIME = pytest.mark.flaky(reruns=4)


def missing(reason):
    """Skip the test, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)
