"""Walks the whole admin. Its addresses, rows and filters come from its own registry, so none can be forgotten."""

import re
from urllib.parse import quote_plus, urlencode

import pytest
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import URLResolver, reverse
from django.utils import timezone

from backoffice.exports import EXPORTS
from partners.models import Change, Currency, Partner, Staff
from teenpatti.models import Hand, Table
from tests.support.backstage import set_partner, signed_in, wallet_of
from tests.support.clients import new_id, ok
from tests.support.office import play_everything, report, url
from wallet.admin.books import BooksAdmin
from wallet.models import Debit, Entry, Round

ADMINS = admin.site._registry.values()
# They take no row. Signing out would end the walk, and the others only redirect, to addresses that are walked.
NOT_WALKED = {"logout", "view_on_site", None}


@pytest.fixture
def first(operator):
    """A partner with a row of every kind, and all that would give it away."""
    name, transfer = f"<img src=x>{new_id()}", new_id()
    player = operator.player(name=name)
    ok(operator.deposit(player.id, 987_654_321, transfer))
    table = play_everything(player, operator.player())
    cause = {"round_id": new_id(), "game": "hilo", "amount": 1, "time": timezone.now(), "state": Debit.State.REFUSED}
    Debit.objects.create(partner_id=operator.id, player_id=wallet_of(player).pk, **cause)
    owner, hand, pair = signed_in(operator.id), Hand.objects.get(table=table), wallet_of(player).seed_pair
    report(owner)
    operator.owner, operator.gambler, operator.table = owner, player, table
    operator.marks = [Partner.objects.get(pk=operator.id).name, name[11:], player.id, transfer, table, str(hand.pk)]
    operator.marks += [Staff.objects.get(partner=operator.id).user.username, pair.server_seed_hash, "987,654.321"]
    operator.marks += ["987654.321", *(played["id"] for played in player.rounds())]
    operator.ids = [*operator.marks, hand.record_hash, str(wallet_of(player).pk)]
    return operator


def patterns(within):
    for pattern in within:
        yield from patterns(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def rows_of(operator, model_admin):
    rows = model_admin.model._default_manager.filter(**{model_admin.partner_field: operator.id})
    return list(rows.order_by("-pk")[:2])


def addresses(first):
    """Each address, and whether it names a row of the first partner's."""
    whose = {"partner": first.id}
    for pattern in patterns(admin.site.get_urls()):
        name, takes = pattern.name, list(pattern.pattern.regex.groupindex)
        if name in NOT_WALKED:
            continue
        if takes == ["object_id"]:
            (model_admin,) = [each for each in ADMINS if name.startswith(each.opts.label_lower.replace(".", "_") + "_")]
            rows = rows_of(first, model_admin)
            assert rows, f"The first partner needs a {model_admin.opts.verbose_name}"
            yield from ((reverse(f"admin:{name}", args=[row.pk]), True) for row in rows)
        else:
            values = {"name": EXPORTS, "app_label": {each.opts.app_label for each in ADMINS}}
            for arguments in ([value] for value in values[takes[0]]) if takes else [[]]:
                address = reverse(f"admin:{name}", args=arguments)
                yield from ((address, False), (f"{address}?{urlencode(whose)}", False))
    yield from ((f"{reverse('admin:search')}?{urlencode({'q': quoted})}", False) for quoted in first.ids)
    for model_admin in ADMINS:
        yield from ((address, False) for address in queries(first, model_admin))


def queries(first, model_admin):
    listing, options, row = url(model_admin.model, "changelist"), model_admin.opts, rows_of(first, model_admin)[0]
    page = first.owner.get(listing)
    whose = f"&partner={first.id}" if isinstance(model_admin, BooksAdmin) else ""
    filters = set(re.findall(r'href="(\?[^"]+)"', page.text))
    yield from (listing + query.replace("&amp;", "&") + whose for query in filters)
    asked = [{"q": quoted} for quoted in first.ids if model_admin.search_fields]
    asked += [{name: first.id} for name in ("partner__id__exact", "partner_id", "staff__partner")]
    asked += [{"player": wallet_of(first.gambler).pk}, {"before": row.pk}, {"id": row.pk}]
    asked += [{"content_type": ContentType.objects.get_for_model(Partner).pk, "object_pk": first.id}]
    yield from (f"{listing}?{urlencode(query)}" for query in asked)
    for field in options.fields:
        if field.is_relation:
            query = {"app_label": options.app_label, "model_name": options.model_name, "field_name": field.name}
            yield f"{reverse('admin:autocomplete')}?{urlencode(query)}"


def fetch(client, address):
    response = client.get(address, follow=True)
    assert response.status_code < 500, address
    return response, b"".join(response.streaming_content).decode() if response.streaming else response.text


def marks_on(first, address, text):
    """A page may repeat what was typed into it."""
    return {mark for mark in first.marks if mark in text and quote_plus(mark) not in address}


def test_another_partners_owner_finds_and_changes_nothing(new_operator, first):
    outsider = signed_in(new_operator().id)
    changes = Change.objects.filter(partner=first.id).count()
    form = {"partner": first.id, "post": "yes", "ticket": new_id(), "sign": 1, "amount": 1, "reason": "x"}

    for address, names_a_row in addresses(first):
        response, text = fetch(outsider, address)
        assert not marks_on(first, address, text), address
        if names_a_row:
            assert response.status_code in (403, 404), address
            assert outsider.post(address, form).status_code in (403, 404), address
        elif address.endswith("/add/"):
            outsider.post(address, form | {"username": new_id(), "new_password": new_id(), "role": 3})

    assert Change.objects.filter(partner=first.id).count() == changes
    assert Staff.objects.filter(partner=first.id).count() == 1


@pytest.mark.any_database
def test_the_same_walk_by_a_superuser_finds_it_all_but_no_secret(first):
    set_partner(first, wallet_secret=new_id())
    boss, pair, table = signed_in(), wallet_of(first.gambler).seed_pair, Table.objects.get(pk=first.table)
    secrets = [pair.server_seed, pair.next_server_seed, table.next_server_seed, table.seed_pair.server_seed]
    secrets += [Partner.objects.get(pk=first.id).wallet_secret, "pbkdf2", "<img src=x>", "{&quot;", "{&#x27;"]
    found = set()

    for address, _ in addresses(first):
        _, text = fetch(boss, address)
        assert not [secret for secret in secrets if secret in text], address
        found |= marks_on(first, address, text)

    assert found == set(first.marks)


def test_a_filter_cannot_be_used_to_guess_a_seed(staff):
    assert staff.get(url(Round, "changelist"), {"seed_pair__server_seed__startswith": "a"}).status_code == 400
    assert staff.get(url(Table, "changelist"), {"saved_state__contains": "SA"}).status_code == 400


def test_not_even_a_superuser_can_change_the_books_or_the_log(first):
    boss = signed_in()

    for model in Round, Entry, Change:
        row = model.objects.filter(partner=first.id).first()
        for address in url(model, "add"), url(model, "change", row.pk), url(model, "delete", row.pk):
            assert boss.post(address, {"post": "yes"}).status_code == 403
    assert first.owner.get(url(Currency, "changelist")).status_code == 403
