"""One real server for the whole run, on a database that the tests share with it.

CASINO_TEST_DATABASE=postgresql runs it as two workers on PostgreSQL and Redis. Each test makes a partner of its
own, so none needs the database emptied, and the run ends with an audit of everything that they did.
"""

import atexit
import contextlib
import json
import os
import shutil
import tempfile
from collections import Counter

import django
import pytest
from hypothesis import HealthCheck, settings

from tests.support import clients, services

ON_POSTGRES = os.environ.get("CASINO_TEST_DATABASE") == "postgresql"
POSTGRES_PORT, REDIS_PORT = services.free_port(), services.free_port()

for name in [name for name in os.environ if name.startswith("CASINO_") and name != "CASINO_TEST_DATABASE"]:
    del os.environ[name]
os.environ.update(
    DJANGO_SETTINGS_MODULE="casino.settings",
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright keeps an event loop running in this thread.
    CASINO_HOME=tempfile.mkdtemp(),
    CASINO_PLAYER_RATE="100000",
    DATABASE_URL=f"postgres://postgres@127.0.0.1:{POSTGRES_PORT}/postgres" if ON_POSTGRES else "",
    REDIS_URL=f"redis://127.0.0.1:{REDIS_PORT}/0" if ON_POSTGRES else "",
)
atexit.register(shutil.rmtree, os.environ["CASINO_HOME"])
django.setup()

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Each worker makes a casino of its own. With this set, Django would be set up on ours before it could."""
    del os.environ["DJANGO_SETTINGS_MODULE"]


def pytest_collection_modifyitems(config, items):
    """The run on PostgreSQL leaves out what no database can affect, and the one on SQLite what needs PostgreSQL."""

    def belongs(item):
        if ON_POSTGRES:
            return not item.get_closest_marker("any_database") and (
                bool({"server", "own_env", "postgres"} & set(item.fixturenames)) and "browser" not in item.fixturenames
            )
        return "postgres" not in item.fixturenames

    config.hook.pytest_deselected(items=[item for item in items if not belongs(item)])
    items[:] = filter(belongs, items)


def pytest_terminal_summary(terminalreporter):
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", []))
    for reason, count in reasons.items():
        terminalreporter.write_line(f"{reason} ({count} tests)", yellow=True)


@pytest.fixture(scope="session")
def postgres():
    with services.Postgres(POSTGRES_PORT) as cluster, services.Redis(REDIS_PORT):
        yield cluster


@pytest.fixture(scope="session")
def server(request, django_db_blocker):
    if ON_POSTGRES:
        request.getfixturevalue("postgres")
    with services.Casino(workers=2 if ON_POSTGRES else 1) as casino, django_db_blocker.unblock():
        yield casino
        audit = casino.manage("audit")
        assert audit.returncode == 0, audit.stderr
        assert "Traceback" not in casino.output, casino.output


@pytest.fixture
def own_env(request, tmp_path):
    """The settings of a new, empty casino, for a test that starts and kills servers of its own."""
    env = {"CASINO_HOME": str(tmp_path / "home")}
    with contextlib.ExitStack() as stack:
        if ON_POSTGRES:
            env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
            env["REDIS_URL"] = stack.enter_context(services.Redis(services.free_port())).url
        yield env


@pytest.fixture
def new_operator(server):
    from partners.models import ApiKey, Currency
    from partners.onboarding import create_partner

    def make(currency="FUN", **options):
        partner = create_partner(clients.new_id(), [Currency.objects.get(pk=currency)], **options)
        return clients.Operator(server.url, ApiKey(partner=partner).issue(), partner.pk, currency)

    return make


@pytest.fixture
def operator(new_operator):
    return new_operator()


@pytest.fixture
def new_own_wallet(new_operator):
    from partners.models import Partner
    from tests.support.wallets import OwnWallet
    from wallet.models import Debit

    def make():
        port = services.free_port()
        api = new_operator("USD", wallet_url=f"http://127.0.0.1:{port}/wallet")
        own_wallet = running.enter_context(OwnWallet(api, port, Partner.objects.get(pk=api.id).wallet_secret))
        # Once its port is free again, nothing may be sent there.
        running.callback(services.eventually, lambda: not Debit.owed_to(api.id).exists())
        return own_wallet

    with contextlib.ExitStack() as running:
        yield make


@pytest.fixture
def own_wallet(new_own_wallet):
    return new_own_wallet()


@pytest.fixture
def player(operator):
    return operator.player()


@pytest.fixture
def anyone(server):
    return clients.Caller(server.url)


@pytest.fixture
def operator_at():
    """Makes a partner at a test's own casino, by the command."""

    def make(casino, currency="FUN"):
        printed = json.loads(casino.manage("create_partner", clients.new_id(), "--currency", currency).stdout)
        return clients.Operator(casino.url, printed["api_key"], printed["partner_id"], currency)

    return make


@pytest.fixture(autouse=True)
def close_sockets():
    yield
    while clients.OPEN_SOCKETS:
        clients.OPEN_SOCKETS.pop().close()
