from csp.constants import SELF
from csp.decorators import csp_update
from django.views.generic import TemplateView

# Swagger UI's stylesheet holds its icons as data: URLs.
try_it = csp_update({"img-src": [SELF, "data:"]})(TemplateView.as_view(template_name="reference/try_it.html"))
