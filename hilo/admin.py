from django.contrib import admin

from hilo.models import HiLoConfig
from partners.admin.configs import ConfigAdmin

admin.site.register(HiLoConfig, ConfigAdmin)
