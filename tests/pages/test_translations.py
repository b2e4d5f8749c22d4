import re

import polib
import pytest

from tests.support.services import ROOT

CATALOGUES = sorted(ROOT.glob("casino/locale/*/LC_MESSAGES/*.po"))
MARKED = {
    "djangojs": {"js": r'\b_\("((?:[^"\\]|\\.)*)"'},
    "django": {
        "html": r"""{% translate (?:"([^"]*)"|'([^']*)')""",
        "py": r'\b(?:Phrase|_|gettext\w*)\(\s*"([^"]*)"[,)]',
    },
}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_all_marked_text_is_translated_and_compiled(path):
    """If not, run `make words`, translate what is new, and run it again."""
    written = {entry.msgid: entry.msgstr for entry in polib.pofile(path)}
    marked = {
        "".join(match.groups(""))
        for ending, pattern in MARKED[path.stem].items()
        for source in ROOT.glob(f"[a-z]*/**/*.{ending}")
        if not {"tests", "vendor"} & set(source.relative_to(ROOT).parts)
        for match in re.finditer(pattern, source.read_text())
    }

    assert len(marked) > 50
    assert marked <= written.keys()
    assert written == {entry.msgid: entry.msgstr for entry in polib.mofile(path.with_suffix(".mo"))}
    for english, translated in written.items():
        assert sorted(re.findall(r"%\(\w+\)s", english)) == sorted(re.findall(r"%\(\w+\)s", translated))
