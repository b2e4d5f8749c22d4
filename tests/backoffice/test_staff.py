import re

import pytest
from django.contrib import admin
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client
from django_otp.oath import totp
from django_otp.plugins.otp_totp.models import TOTPDevice

from partners.models import ApiKey, Change, Partner, Staff
from tests.support.backstage import config_of, signed_in, wallet_of
from tests.support.clients import Caller, new_id, ok, refusal
from tests.support.office import do, url, words

PASSWORD = "a long and unlikely phrase"
Role = Staff.Role


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(PBKDF2PasswordHasher, "iterations", 10)


@pytest.fixture
def colleague(staff):
    """Whom an owner has added."""
    name = new_id()
    staff.post(url(User, "add"), {"username": name, "new_password": PASSWORD, "role": Role.SUPPORT})
    return User.objects.get(username=name)


def sign_in(user, password=PASSWORD, code="", **options):
    client = Client(SERVER_NAME="localhost", **options)
    client.page = client.post("/admin/login/", {"username": user.username, "password": password, "code": code})
    return client


def is_in(client):
    return client.get("/admin/statement/").status_code == 200


def code_of(user, drift=0):
    return f"{totp(TOTPDevice.objects.get(user=user).bin_key, drift=drift):06}"


@pytest.mark.parametrize("role", Role)
def test_each_role_may_do_what_it_says(operator, player, role):
    client, row, config = signed_in(operator.id, role), wallet_of(player).player, config_of(operator, "hilo")
    owners_pages = [url(ApiKey, "changelist"), url(ApiKey, "add"), url(User, "changelist"), url(User, "add")]

    def may(*responses):
        return {response.status_code != 403 for response in responses}

    reading = [url(row, "change", row.pk), url(config, "change", config.pk), url(Partner, "change", operator.id)]
    assert {client.get(address).status_code for address in ["/admin/", *reading]} == {200}
    deeds = admin.site._registry[type(row)].actions_detail
    assert may(*(client.post(url(row, deed, row.pk)) for deed in deeds)) == {role >= Role.SUPPORT}
    assert may(*map(client.get, owners_pages), *map(client.post, reading[1:])) == {role >= Role.OWNER}


def test_an_owner_adds_staff_to_their_own_partner_and_can_raise_nobody_above_it(
    new_operator, operator, staff, colleague
):
    form = {"username": colleague.username, "role": Role.READ_ONLY, "is_active": "on"}

    staff.post(url(User, "change", colleague.pk), form | {"is_superuser": "on", "partner": new_operator().id})

    changed = User.objects.get(pk=colleague.pk)
    assert (changed.is_superuser, changed.staff.partner_id) == (False, operator.id)
    assert is_in(sign_in(colleague))
    assert "Role Support → Read-only" in words(staff.get(url(User, "history", colleague.pk), follow=True))
    me = Staff.objects.get(partner=operator.id, role=Role.OWNER).user
    assert staff.post(url(User, "change", me.pk), form | {"username": me.username}).status_code == 403


def test_staff_who_are_switched_off_are_out_at_once(staff, colleague):
    theirs = sign_in(colleague)

    staff.post(url(User, "change", colleague.pk), {"username": colleague.username, "role": Role.SUPPORT})

    assert not is_in(theirs)


def test_a_superuser_adds_a_partner_and_its_owner(server):
    boss, name = signed_in(), new_id()
    form = {"name": name, "currencies": ["JPY", "BTC"], "accent": "#ffcc00", "time_zone": "Asia/Tokyo"}

    boss.post(url(Partner, "add"), form | {"least_round_ms": "2,5", "origins": "Casino.Example/"})
    partner = Partner.objects.get(name=name)
    boss.post(url(User, "add"), {"username": name, "new_password": PASSWORD, "partner": partner.pk, "role": Role.OWNER})

    assert (partner.least_round_ms, partner.origins) == (2500, ["https://casino.example"])
    page = words(sign_in(User.objects.get(username=name)).get("/admin/hilo/hiloconfig/"))
    assert f"Hi-Lo at {name} in JPY" in page
    assert "JST" in page


def test_an_owner_rotates_a_key(server, operator, staff):
    old = ApiKey.objects.get(partner=operator.id)

    shown = re.search(r'class="secret">(\w+)', staff.post(url(ApiKey, "add"), {"partner": operator.id}).text)[1]
    assert "at most 2 keys" in staff.post(url(ApiKey, "add"), {"partner": operator.id}).text
    do(staff, old, "revoke")

    ok(Caller(server.url, shown).get("/api/partner/entries"))
    assert refusal(operator.get("/api/partner/entries")) == (401, "AUTHENTICATION_FAILED")


def test_five_wrong_passwords_lock_that_address_out_until_an_owner_unlocks(staff, colleague):
    for _ in range(5):
        sign_in(colleague, "wrong")

    locked = sign_in(colleague)

    assert (locked.page.status_code, is_in(locked)) == (429, False)
    assert is_in(sign_in(colleague, REMOTE_ADDR="127.0.0.2"))
    do(staff, colleague, "unlock")
    assert is_in(sign_in(colleague))


@pytest.fixture
def protected(colleague, settings):
    settings.OTP_TOTP_THROTTLE_FACTOR = 0
    earlier, client = sign_in(colleague), sign_in(colleague)
    assert "data:image/svg+xml" in client.get("/admin/two-factor/").text
    assert "That code is wrong" in client.post("/admin/two-factor/", {"code": "x"}).text
    client.post("/admin/two-factor/", {"code": code_of(colleague)})
    assert (is_in(client), is_in(earlier)) == (True, False)
    assert "data:image/svg+xml" not in client.get("/admin/two-factor/").text
    return colleague


def test_two_factor_takes_each_code_once(protected):
    code = code_of(protected, drift=1)

    assert not is_in(sign_in(protected))
    assert not is_in(sign_in(protected, "wrong", code))
    assert is_in(sign_in(protected, code=f"{code[:3]} {code[3:]}"))
    assert not is_in(sign_in(protected, code=code))


def test_wrong_codes_count_towards_the_lockout(protected):
    for _ in range(5):
        sign_in(protected, code="x")

    assert sign_in(protected, code=code_of(protected, drift=1)).page.status_code == 429


@pytest.mark.parametrize("by", ["an owner", "the command"])
def test_a_lost_authenticator_is_reset(staff, protected, by):
    do(staff, protected, "reset_two_factor") if by == "an owner" else call_command(
        "reset_two_factor", protected.username
    )

    assert is_in(sign_in(protected))


def test_whoever_saw_a_key_before_its_owner_does_not_know_theirs(colleague):
    pages = [sign_in(colleague).get("/admin/two-factor/").text for _ in range(2)]

    assert len({re.search(r'class="secret">(\w+)', page)[1] for page in pages}) == 2


def test_a_session_cannot_be_used_to_guess_its_password(colleague):
    client = sign_in(colleague)

    for _ in range(5):
        client.post("/admin/password_change/", {"old_password": "wrong"})

    assert not is_in(client)


def test_only_owners_see_users_and_keys_in_the_log(operator, staff, colleague):
    logs = [words(client.get(url(Change, "changelist"))) for client in (staff, sign_in(colleague))]

    assert [(colleague.username in log, "API key" in log) for log in logs] == [(True, True), (False, False)]
