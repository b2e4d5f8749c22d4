import pytest

from tests.support.backstage import signed_in


@pytest.fixture
def staff(operator):
    return signed_in(operator.id)
