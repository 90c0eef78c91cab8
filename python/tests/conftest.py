import os
from pathlib import Path

import pytest

# Before the package is imported, and for every process that the tests start.
os.environ["CUBEWRIGHT_TABLES"] = str(Path(__file__).parents[2] / "target" / "tmp" / "python-tables")


@pytest.fixture(scope="session")
def states():
    import cubewright

    return [cubewright.apply(scramble) for scramble in cubewright.scrambles(200, seed=1)]
