"""The admin, as staff use it."""

import csv
import html
import io
import re

from django.urls import reverse

from tests.support.clients import ok
from tests.support.services import eventually


def url(model, view, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


def words(response):
    """The text of the page, less its sidebar."""
    content = response.text.partition('id="main"')[2]
    return " ".join(html.unescape(re.sub(r"(?s)<script.*?</script>|<[^>]+>", " ", content)).split())


def do(client, row, deed, **form):
    return client.post(url(row, deed, row.pk), form, follow=True)


def report(client, page="index", **query):
    """Once the totals have caught up."""

    def complete():
        response = client.get(reverse(f"admin:{page}"), query)
        return "still being counted" not in response.text and response

    return eventually(complete)


def exported(client, name, **query):
    response = client.get(reverse("admin:export", args=[name]), query)
    assert response.status_code == 200
    content = b"".join(response.streaming_content)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def deal_a_hand(*players, **shape):
    """Their sockets, once each has bought in for 10 and the cards are out."""
    table = players[0].open_table(**{"pause_seconds": 1 if len(players) > 2 else 0} | shape)
    sockets = [player.watch(table) for player in players]
    for socket in sockets:
        socket.play("JOIN", buyIn=10)
    for socket in sockets:
        socket.until(phase="betting")
    return table, sockets


def play_everything(player, other):
    """Leaves `other` seated, having won a boot of 0.1."""
    ok(player.bet())
    player.baccarat().play("Bet", playerBetAmount=1)
    table, (mine, _) = deal_a_hand(player, other)
    mine.play("LEAVE")
    return table
