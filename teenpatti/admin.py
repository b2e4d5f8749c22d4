from django import forms
from django.contrib import admin

from partners.admin.configs import ConfigAdmin, ConfigForm
from teenpatti.models import TeenPattiConfig
from teenpatti.rules.ranking import Variant


class TeenPattiConfigForm(ConfigForm):
    variants = forms.MultipleChoiceField(
        choices=[(variant.value, variant.label) for variant in Variant], widget=forms.CheckboxSelectMultiple
    )


@admin.register(TeenPattiConfig)
class TeenPattiConfigAdmin(ConfigAdmin):
    form = TeenPattiConfigForm
    list_display = ("__str__", "status", "limits", "rake_percent", "version", "mtime")
