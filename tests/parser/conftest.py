import pytest


@pytest.fixture(params=["accurate", "fast"])
def pipeline(request):
    return request.param
