"""The form at the top of every report: whose, in what currency, and for which days."""

from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest
from django.utils import timezone
from unfold.widgets import UnfoldAdminSelectWidget, UnfoldAdminTextInputWidget

from backoffice.models import DayTotal
from backoffice.reports import Period
from core.quoted import as_number
from partners.adminkit.scoping import partners_of
from partners.models import Currency, Partner

USUAL_DAYS = 30
MAX_DAYS = 366
EARLIEST, LATEST = date(2000, 1, 1), date(2999, 1, 1)


def _day(label: str) -> forms.DateField:
    # With no 1/2/2027, which is one day in America and another elsewhere.
    formats = ["%Y-%m-%d", "%d %b %Y", "%d %B %Y"]
    problem = {"invalid": "Write the day like 2027-01-31."}
    widget = UnfoldAdminTextInputWidget({"type": "date"})
    return forms.DateField(label=label, input_formats=formats, error_messages=problem, widget=widget)


class PeriodForm(forms.Form):
    partner = forms.ModelChoiceField(Partner.objects.none(), empty_label=None, widget=UnfoldAdminSelectWidget)
    currency = forms.ModelChoiceField(Currency.objects.none(), empty_label=None, widget=UnfoldAdminSelectWidget)
    first = _day("From")
    last = _day("To")

    def __init__(self, request: HttpRequest) -> None:
        partners = partners_of(request)
        self.whose = _chosen_partner(request)
        self.today = timezone.localdate(timezone=self.whose.zone)
        currencies = self.whose.currencies.order_by("play_money", "code")
        asked = currencies.filter(code=request.GET.get("currency", "").replace("\0", "").strip().upper())
        chosen = {"partner": self.whose.pk, "currency": (asked or currencies)[0].pk}
        usual = {"first": self.today - timedelta(USUAL_DAYS - 1), "last": self.today}
        super().__init__({name: request.GET.get(name) or str(day) for name, day in usual.items()} | chosen)
        self.fields["partner"].queryset, self.fields["currency"].queryset = partners, currencies  # type: ignore[attr-defined]
        if partners.count() == 1:
            self.fields["partner"].widget = forms.HiddenInput()

    def clean(self) -> None:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and not EARLIEST <= first <= last <= LATEST:
            raise forms.ValidationError("The first day must be in this millennium, and not after the last.")
        if first and last and (last - first).days >= MAX_DAYS:
            raise forms.ValidationError(f"A report covers at most {MAX_DAYS} days.")

    @property
    def period(self) -> Period:
        return Period(**self.cleaned_data)

    def query(self, **changes: Any) -> str:
        return urlencode({**self.data, **changes})

    def shortcuts(self) -> list[tuple[str, str, bool]]:
        today, month = self.today, self.today.replace(day=1)
        yesterday, end_of_last_month = today - timedelta(1), month - timedelta(1)
        spans = {
            "Today": (today, today),
            "Yesterday": (yesterday, yesterday),
            "7 days": (today - timedelta(6), today),
            f"{USUAL_DAYS} days": (today - timedelta(USUAL_DAYS - 1), today),
            "This month": (month, today),
            "Last month": (end_of_last_month.replace(day=1), end_of_last_month),
        }
        queries = {name: self.query(first=first, last=last) for name, (first, last) in spans.items()}
        return [(name, query, query == self.query()) for name, query in queries.items()]


def _chosen_partner(request: HttpRequest) -> Partner:
    """Left to itself, the newest at which anyone has played."""
    partners = partners_of(request)
    if asked := request.GET.get("partner"):
        partners = partners.filter(pk__in=as_number(asked))
    played = Exists(DayTotal.objects.filter(partner=OuterRef("pk")))
    if partner := partners.order_by(played.desc(), "-pk").first():
        return partner
    raise Http404
