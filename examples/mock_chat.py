"""Stands in for Discord or Slack in chat_bot.py. Its members press any button that they get."""

import asyncio
import random
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from textwrap import indent
from typing import Any

NAMES = ("Ada", "Bo", "Cy")
REPLIES = ("A wet otter", "Tuesday", "My uncle's hat", "Too much cheese")


@dataclass(frozen=True)
class Button:
    label: str
    press: Callable[[str], Coroutine[Any, Any, None]]
    """Is called with what the member typed, for a button that asks for a text."""


class Channel:
    def __init__(self, name: str, tasks: asyncio.TaskGroup) -> None:
        self.name = name
        self.members = {f"{name}/{member}": member for member in NAMES}
        """Their names, by the chat's user id."""
        self._tasks = tasks

    async def say(self, text: str) -> None:
        print(indent(text, f"{self.name}: "), flush=True)

    async def whisper(self, user: str, text: str, buttons: Sequence[Button] = ()) -> None:
        """Only that member sees it."""
        print(indent(text, f"{self.name} @{self.members[user]}: "), flush=True)
        if buttons:
            self._tasks.create_task(random.choice(buttons).press(random.choice(REPLIES)))
