"""Outside programs that some tests run."""

import os
import shutil

import pytest


def require(program):
    """Skip the test if this program is missing. CI installs them all, so there it is a failure."""
    if shutil.which(program):
        return
    if os.environ.get("CI"):
        pytest.fail(f"{program} is not installed, and CI must run every test")
    pytest.skip(f"{program} is not installed")
