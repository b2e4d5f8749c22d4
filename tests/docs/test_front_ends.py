import re

import pytest

from tests.support import guides

GUIDE = "docs/front-ends.md"
DEALT = ("first_cards", "second_card", "second_cards", "game_result", "reward_amount", "balance")


def test_the_guides_commands_print_what_it_shows(server):
    player, bet, _ = guides.follow(GUIDE, {"http://127.0.0.1:8000": server.url}, varying=DEALT)

    assert bet["balance"] == player["balance"] - 10_000 + bet["reward_amount"]


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("""echo '{"id": 7, "text": "b"}'""", "prints"),
        ("""echo '{"id": "7", "text": "a"}'""", "prints"),
        ("""echo '{"id": 7, "text": "a", "more": 1}'""", "prints"),
        ("true", "prints"),
        ("(exit 3)", "fails with 3"),
    ],
)
def test_a_guide_that_is_wrong_is_caught(tmp_path, command, complaint):
    guide = tmp_path / "guide.md"
    guide.write_text('```sh\nCOMMAND\n```\n\n```json\n{"id": 1, "text": "a..."}\n```\n')

    guides.follow(guide, {"COMMAND": """echo '{"id": 7, "text": "abc"}'"""}, varying=["id"])
    with pytest.raises(AssertionError, match=re.escape(complaint)):
        guides.follow(guide, {"COMMAND": command}, varying=["id"])
