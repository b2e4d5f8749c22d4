import pytest
from django import forms
from django.core.exceptions import ValidationError

from partners.models import Partner
from partners.origins import OriginsField, parse_origin


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Casino.Example/ ", "https://casino.example"),
        ("https://casino.example:443/games/hilo?a=1,2#top", "https://casino.example"),
        ("http://casino.example:80", "http://casino.example"),
        ("http://casino.example:443", "http://casino.example:443"),
        ("casino.example", "https://casino.example"),
        ("//casino.example:8443/lobby", "https://casino.example:8443"),
        ("localhost:5173", "http://localhost:5173"),
        ("http://192.168.1.5:3000/", "http://192.168.1.5:3000"),
        ("http://[0:0:0:0:0:0:0:1]:3000", "http://[::1]:3000"),
        ("Bücher.example", "https://xn--bcher-kva.example"),
        ("https://faß.example", "https://xn--fa-hia.example"),
    ],
)
def test_an_origin_is_spelt_as_a_browser_sends_it(typed, origin):
    assert parse_origin(typed) == parse_origin(origin) == origin


@pytest.mark.parametrize(
    "typed",
    [
        *("*", "https://*.casino.example", "https:", "https://", "'self'", "ftp://casino.example", "javascript:x"),
        *("https://a.example; script-src", "https://a.example\r\nX: y", "https://a.example/,https://b.example"),
        *(
            "https://a.example@b.example",
            "https://a.example\\.b.example",
            "https://a%0a.example",
            "https://a；b.example",
        ),
        *("https://a.example:0", "https://a.example:99999", "https://a..example", "http://1.2.3", "http://[::1"),
    ],
)
def test_what_is_not_one_plain_origin_is_refused(typed):
    with pytest.raises(ValidationError):
        parse_origin(typed)


class Form(forms.ModelForm):
    origins = OriginsField()

    class Meta:
        model, fields = Partner, ("origins",)


def test_the_field_takes_one_on_each_line(operator):
    def submit(text):
        return Form({"origins": text}, instance=Partner.objects.get(pk=operator.id))

    saved = submit("A.example/\r\n\r\nhttps://a.example\r\nlocalhost:3000").save()

    assert saved.origins == ["https://a.example", "http://localhost:3000"]
    assert "https://a.example\nhttp://localhost:3000</textarea>" in str(Form(instance=saved))
    assert "“*.b.example” has a wildcard" in submit("a.example\n*.b.example").errors["origins"][0]
    assert submit("").save().origins == []
