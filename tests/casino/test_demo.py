import re

import httpx

from tests.support.services import Casino, manage


def test_the_demo_passes_the_audit_and_its_owner_sees_it(own_env):
    printed = manage("demo", "--days", "2", env=own_env).stdout
    rounds = re.search(r"([\d,]+) rounds were played", printed)[1]

    assert f"60 players, {rounds.replace(',', '')} rounds" in manage("audit", env=own_env).stdout
    with (
        Casino(own_env) as casino,
        httpx.Client(base_url=casino.url, trust_env=False, follow_redirects=True) as browser,
    ):
        token = browser.get("/admin/").cookies["csrftoken"]
        form = {"username": "demo", "password": printed.split()[-1], "csrfmiddlewaretoken": token}
        assert f'<h2>Rounds</h2><p class="big">{rounds}<' in browser.post("/admin/login/", data=form).text
