"""What the server says to people, kept as data until a reader's language is known.

A rule makes a message from a literal English template and named arguments:

    Text("{name} has answered.", name=names[seat])
    Plural("{name} scored {count:,} point.", "{name} scored {count:,} points.", points, name=name)

Whoever builds a reply renders it. The template is the gettext message id, so it must be a whole
sentence (or a whole label or name): other languages order and inflect the parts differently.
"""

from collections.abc import Iterable
from gettext import NullTranslations
from typing import Literal

Language = NullTranslations
"""A gettext catalogue."""

ENGLISH = Language()
"""The templates are English, so its catalogue is empty."""


class Message:
    __slots__ = ()

    def render(self, language: Language) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        """In English, for logs and the command line."""
        return self.render(ENGLISH)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {str(self)!r}>"


Argument = Message | str | int | float
"""A plain string is shown as it is in every language: a player's name, a card, a typed answer."""


class Text(Message):
    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: Argument) -> None:
        self.template, self.arguments = template, arguments

    def render(self, language: Language) -> str:
        return _fill(language.gettext(self.template), self.arguments, language)


class Plural(Message):
    """A message whose form depends on a number, which its templates may show as `{count}`."""

    __slots__ = ("arguments", "count", "one", "other")

    def __init__(self, one: str, other: str, count: int, /, **arguments: Argument) -> None:
        self.one, self.other, self.count = one, other, count
        self.arguments = {"count": count, **arguments}

    def render(self, language: Language) -> str:
        template = language.ngettext(self.one, self.other, abs(self.count))
        return _fill(template, self.arguments, language)


class Verbatim(Message):
    """Text that is not ours to translate, such as a typed answer that labels a button."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    def render(self, language: Language) -> str:
        return self.text


class Listing(Message):
    """`Ada`, `Ada and Bo`, `Ada, Bo and Cy`. With no items it is `nobody`."""

    __slots__ = ("conjunction", "items")

    def __init__(
        self, items: Iterable[Argument], conjunction: Literal["and", "or"] = "and"
    ) -> None:
        self.items, self.conjunction = tuple(items), conjunction

    def render(self, language: Language) -> str:
        *others, last = [_show(item, language) for item in self.items or [Text("nobody")]]
        if not others:
            return last
        if self.conjunction == "or":
            return Text("{others} or {last}", others=", ".join(others), last=last).render(language)
        return Text("{others} and {last}", others=", ".join(others), last=last).render(language)


class Series(Message):
    """Items with punctuation between them, and no word."""

    __slots__ = ("items", "separator")

    def __init__(self, separator: str, items: Iterable[Argument]) -> None:
        self.separator, self.items = separator, tuple(items)

    def render(self, language: Language) -> str:
        return self.separator.join([_show(item, language) for item in self.items])


class Sentences(Series):
    """Whole sentences, one after another. A None is left out."""

    __slots__ = ()

    def __init__(self, *sentences: Message | None) -> None:
        super().__init__(" ", filter(None, sentences))


def _show(item: Argument, language: Language) -> str:
    return item.render(language) if isinstance(item, Message) else str(item)


def _fill(template: str, arguments: dict[str, Argument], language: Language) -> str:
    return template.format_map(
        {
            name: value.render(language) if isinstance(value, Message) else value
            for name, value in arguments.items()
        }
    )
