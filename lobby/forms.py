import unicodedata
from typing import Any

from django import forms
from django.contrib.auth.hashers import check_password, make_password
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.utils.translation import gettext_lazy as _

from core.phrases import Phrase
from core.rates import RateLimit
from core.refusals import Refusal
from core.translation import translate
from lobby.models import Login
from partners.models import Player
from partners.models.partners import MAX_NAME

GUESSES = RateLimit(per_second=0.1, burst=10, message=Phrase("Too many tries. Wait a minute."))


def fold(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class GuestForm(forms.Form):
    name = forms.CharField(max_length=MAX_NAME, required=False)


class NameAndPassword(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=MAX_NAME, widget=forms.TextInput({"autocomplete": "username"}))
    password = forms.CharField(label=_("Password"), max_length=256, strip=False, widget=forms.PasswordInput)
    autocomplete = "current-password"

    def __init__(self, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.fields["password"].widget.attrs["autocomplete"] = self.autocomplete


class SignInForm(NameAndPassword):
    def player(self) -> Player | None:
        if not self.is_valid():
            return None
        name = fold(self.cleaned_data["name"])
        try:
            GUESSES.admit(name)
        except Refusal as refusal:
            self.add_error("password", translate(refusal.message))
            return None
        login = Login.objects.filter(name=name).first()
        if check_password(self.cleaned_data["password"], login.password if login else make_password(None)) and login:
            return login.player
        self.add_error("password", _("That name and password do not match."))
        return None


class ClaimForm(NameAndPassword):
    """A guest takes a name and a password."""

    autocomplete = "new-password"

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password)
        return password

    def save(self, player_id: int) -> bool:
        if not self.is_valid():
            return False
        name, password = self.cleaned_data["name"], make_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                Login.objects.create(player_id=player_id, name=fold(name), password=password)
                Player.objects.filter(pk=player_id).update(name=name)
        except IntegrityError:
            self.add_error("name", _("That name is taken."))
            return False
        return True
