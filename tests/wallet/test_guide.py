import sys

import pytest

from tests.support import guides
from tests.support.services import free_port

pytestmark = pytest.mark.any_database


def test_the_partners_guide_does_what_it_shows(server, tmp_path):
    replacing = {
        "http://127.0.0.1:8000": server.url,
        ".venv/bin/python": sys.executable,
        ":9000": f":{(port := free_port())}",
        "--port 9000": f"--port {port}",
        "example-wallet.sqlite3": str(tmp_path / "wallet.sqlite3"),
        "SITE=$!": "SITE=$!; trap 'kill $SITE 2>/dev/null || true' EXIT",
    }

    assert len(guides.follow("docs/integrating.md", replacing)) == 6
