from django.contrib import admin

from baccarat.models import BaccaratConfig
from partners.admin.configs import ConfigAdmin

admin.site.register(BaccaratConfig, ConfigAdmin)
