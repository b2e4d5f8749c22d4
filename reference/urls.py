from django.urls import path

from reference.api import AsyncApiView, OpenApiView
from reference.views import try_it

pages = [path("docs/", try_it, name="docs")]
api = [path("api/openapi.json", OpenApiView.as_view()), path("api/asyncapi.json", AsyncApiView.as_view())]
