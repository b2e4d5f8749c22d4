from django.contrib.auth.models import User
from django_otp.plugins.otp_totp.models import TOTPDevice

from partners.models import Change


def switch_two_factor_off(user: User) -> None:
    TOTPDevice.objects.filter(user=user).delete()
    Change.note(user, two_factor=("On", "Off"))
