"""Calls to partners' wallets. The list is of those that are still owed or held; a search finds any."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from core.quoted import as_uuid
from core.refusals import Code, Refusal
from partners.adminkit.deeds import deed
from partners.adminkit.markup import link, list_of
from partners.adminkit.scoping import partners_of
from partners.models import Change
from wallet.admin.books import BooksAdmin, money_column
from wallet.models import Debit, Round
from wallet.seamless.outbox import hurry


def _is_owed(request: HttpRequest, debit: Debit) -> bool:
    return debit.state == Debit.State.OWED


def _is_held(request: HttpRequest, debit: Debit) -> bool:
    return debit.state == Debit.State.HELD


@admin.register(Debit)
class DebitAdmin(BooksAdmin):
    icon = "sync_problem"
    title = "Wallet calls owed"
    list_display = ("time", "partner", "who", "game_title", "debited", "closed_by", "state", "tries", "last_answer")
    search_help_text = "The id of any call or round"
    fields = ("time", "who", "game_title", "debited", "closed_by", "state", "tries", "last_answer", "due_at")
    fields += ("id", "closing_id", "round")  # type: ignore[assignment]
    actions_detail: Any = ("retry", "retry_all", "release", "dismiss")

    debited = money_column("amount", "debit")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return super().has_module_permission(request) and partners_of(request).exclude(wallet_url="").exists()

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return []

    def lanes(self, request: HttpRequest, rows: QuerySet[Debit], quoted: str) -> list[QuerySet[Debit]]:
        if quoted:
            return [*self.known_as(request, quoted), rows.filter(round_id__in=as_uuid(quoted))]
        partners = partners_of(request).exclude(wallet_url="")
        return [lane(partner.pk) for partner in partners for lane in (Debit.owed_to, Debit.held_for)]

    def known_as(self, request: HttpRequest, quoted: str) -> list[QuerySet[Debit]]:
        ids = as_uuid(quoted)
        calls = Q(pk__in=[*ids, *map(Debit.other_id, ids)])
        unplayed = Q() if Round.objects.filter(pk__in=ids).exists() else Q(round_id__in=ids)
        return [self.get_queryset(request).filter(calls | unplayed)]

    def in_brief(self, debit: Debit) -> str:
        taken = f"debit of {self.debited(debit)} from {debit.player.name}. {debit.get_state_display()}."
        return f"{self.closed_by(debit)}, for a {taken}" if debit.closing else f"A {taken}"

    def closed_by(self, debit: Debit) -> str | None:
        amount = debit.player.currency.money.show(debit.closing_amount)
        return f"A {debit.closing} of {amount}" if debit.closing else None

    def round(self, debit: Debit) -> str:
        return link(list_of(Round, q=debit.table_id or debit.round_id), debit.round_id)

    @deed("Retry now", "It is sent again at once, under the same id.", icon="send", applies=_is_owed)
    def retry(self, debit: Debit) -> str:
        return _retry(debit, Debit.owed_to(debit.partner_id).filter(pk=debit.pk))

    @deed("Retry all now", "Every call that this wallet is owed is sent again.", icon="sync", applies=_is_owed)
    def retry_all(self, debit: Debit) -> str:
        return _retry(debit, Debit.owed_to(debit.partner_id))

    @deed("Send it", "Only if the partner's wallet shows this debit as still open.", icon="send", applies=_is_held)
    def release(self, debit: Debit) -> str:
        _decide(debit, Debit.State.OWED, due_at=timezone.now())
        return "It is being sent."

    @deed("Closed already", "The partner's wallet has closed it, so nothing is sent.", icon="check", applies=_is_held)
    def dismiss(self, debit: Debit) -> str:
        _decide(debit, Debit.State.CLOSED, last_answer="Not sent: the wallet closed it after the backup")
        return "It is closed, and nothing was sent."


def _decide(debit: Debit, state: Debit.State, **changes: object) -> None:
    if not Debit.held_for(debit.partner_id).filter(pk=debit.pk).update(state=state, **changes):
        raise Refusal(Code.ID_REUSED, "Somebody else has just decided this.")
    Change.note(debit, state=(debit.get_state_display(), state.label))


def _retry(debit: Debit, owed: QuerySet[Debit]) -> str:
    count = hurry(owed)
    Change.note(debit, calls_retried=("", count))
    return f"Calls that are being sent again: {count}."
