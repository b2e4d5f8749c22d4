"""Signing in with a password and a code from an authenticator app, and setting that up."""

from base64 import b32encode
from typing import Any

import segno
from django import forms
from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_login_failed
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_otp import login as mark_verified
from django_otp.plugins.otp_totp.models import TOTPDevice
from unfold.forms import AuthenticationForm
from unfold.widgets import UnfoldAdminTextInputWidget

from backoffice.views import page
from core.transactions import committing
from partners.models import Change
from partners.two_factor import switch_two_factor_off

WRONG_CODE = "That code is wrong, or was used already. Wait for your app's next one."


def _code_field(**options: Any) -> forms.CharField:
    widget = UnfoldAdminTextInputWidget({"autocomplete": "one-time-code", "inputmode": "numeric"})
    return forms.CharField(max_length=16, widget=widget, **options)


def _accepts(device: TOTPDevice, typed: str) -> bool:
    with committing():  # Locked, so that one code cannot be used twice at once.
        locked = TOTPDevice.objects.select_for_update().get(pk=device.pk)
        return bool(locked.verify_token("".join(filter(str.isdecimal, typed))))


class SignInForm(AuthenticationForm):
    code = _code_field(label="Two-factor code", required=False, help_text="Only if you have set it up.")

    def confirm_login_allowed(self, user: Any) -> None:
        super().confirm_login_allowed(user)
        if device := TOTPDevice.objects.filter(user=user, confirmed=True).first():
            code = self.cleaned_data.get("code")
            if not (code and _accepts(device, code)):
                user_login_failed.send(type(self), credentials={"username": user.username}, request=self.request)
                raise forms.ValidationError(WRONG_CODE if code else "Give the code from your authenticator app too.")
            user.otp_device = device


class CodeForm(forms.Form):
    code = _code_field(label="The code that your app shows")


def set_up(request: HttpRequest) -> HttpResponse:
    user = request.user
    assert isinstance(user, User)
    with committing():
        if not request.session.get("two_factor_begun"):  # Whoever saw an earlier key must not know this one.
            TOTPDevice.objects.filter(user=user, confirmed=False).delete()
            request.session["two_factor_begun"] = True
        device, _ = TOTPDevice.objects.get_or_create(user=user, defaults={"name": "App", "confirmed": False})
    form = CodeForm(request.POST or None)
    if form.is_valid():
        if _accepts(device, form.cleaned_data["code"]):
            _switch(request, user, device)
            return redirect("admin:index")
        form.add_error("code", WRONG_CODE)
    if device.confirmed:
        return page(request, "two_factor", "Two-factor", form=form)
    picture = segno.make(device.config_url).svg_data_uri(scale=4, light="#fff")
    return page(request, "two_factor", "Two-factor", form=form, picture=picture, key=b32encode(device.bin_key).decode())


@committing()
def _switch(request: HttpRequest, user: User, device: TOTPDevice) -> None:
    del request.session["two_factor_begun"]
    if device.confirmed:
        switch_two_factor_off(user)
    else:
        TOTPDevice.objects.filter(pk=device.pk).update(confirmed=True)
        mark_verified(request, device)
        Change.note(user, two_factor=("Off", "On"))
    messages.success(request, f"Two-factor is {'off' if device.confirmed else 'on'}.")
