"""Text for players that is made where their language is not known: in the rules, or on the writer's thread."""

from typing import Self


class Phrase(str):
    """Reads as English, and remembers how it was made, so that `core.translation` can make it again."""

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, **values: object) -> Self:
        phrase = super().__new__(cls, template % values if values else template)
        phrase.template, phrase.values = template, values
        return phrase
