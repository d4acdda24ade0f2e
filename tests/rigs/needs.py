"""What a test does when the machine lacks something."""

import os
import platform
import shutil
import sys

import pytest

# By the platform, not by what is installed: where it has a wheel, its absence is a fault.
needs_pocketsphinx = pytest.mark.skipif(
    sys.version_info >= (3, 14) or (sys.version_info[:2], platform.machine()) == ((3, 12), "aarch64"),
    reason="pocketsphinx has no wheel for this Python",
)


def missing(reason):
    """Skip the test, except in CI, where everything must be there."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def program(*names):
    """The path of the first of these that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not on the PATH")
