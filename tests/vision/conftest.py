import pytest

from vision import Reader


@pytest.fixture(scope="session")
def reader():
    return Reader()
