"""A chat bot that runs a game in each of many channels at once, with one call for each move.

GAMENIGHT_KEY=... python examples/chat_bot.py URL [CHANNELS]

A webhook with `views` brings all that it shows, so it never reads a session. It listens on this
machine only, so run the server here too, with GAMENIGHT_WEBHOOKS_ALLOW_PRIVATE=true.
"""

import asyncio
import os
import socket
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import cycle

import uvicorn
from mock_chat import Button, Channel
from standardwebhooks import Webhook, WebhookVerificationError
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gamenight_client import AsyncClient, Choice, GamenightError, SeatView, SessionMessage

# People type slowly in a chat, so the clocks are long.
GAMES = {"spedoh": {"clock_s": 900}, "juduku": {"target": 2, "answer_s": 120, "special_rate": 0}}

Board = dict[tuple[int, int], int]


def draw(board: Board) -> str:
    """SPEDOH!'s board, numbered as the buttons' labels are."""
    lines = ["   " + "".join(f"{col + 1:>3}" for col in range(6))]
    for row in range(6):
        squares = (f"{board.get((row, col), '.'):>3}" for col in range(6))
        lines.append(f"{row + 1} |{''.join(squares)}")
    return "\n".join(lines)


class Game:
    """One channel's session."""

    def __init__(self, key: AsyncClient, channel: Channel) -> None:
        self.key, self.channel = key, channel
        self.inbox: asyncio.Queue[SessionMessage] = asyncio.Queue()
        self.boards: dict[str, Board] = defaultdict(dict)
        self.turn_asked: dict[str, int] = {}

    async def run(self, game: str) -> None:
        session = await self.key.create_session(game, GAMES[game], tag=self.channel.name)
        for user, name in self.channel.members.items():
            await self.key.sign_up(name, external_id=user)
            await self.key.as_player(user).join(str(session.code))
        await session.start()

        async for message in self.changes(session.id):
            for event in message.data.events:
                await self.channel.say(event.text)
            for view in message.views:
                if view.external_id in self.channel.members:
                    await self.show(view.external_id, view, message)

    async def changes(self, id: str) -> AsyncIterator[SessionMessage]:
        """To the game's end. Deliveries with `views` come in order, but one may come twice."""
        seq, over = -1, False
        while not over:
            message = await self.inbox.get()
            if message.data.id == id and message.data.seq > seq:
                seq, over = message.data.seq, message.data.over
                yield message

    async def show(self, user: str, view: SeatView, message: SessionMessage) -> None:
        is_spedoh = message.data.game == "spedoh"
        lines = [event.text for event in view.events if event.private]
        if is_spedoh:
            placed = [event for event in view.events if event.type == "placed"]
            self.boards[user] |= {(event.row, event.col): event.number for event in placed}
        buttons = []
        if view.choices and view.turn != self.turn_asked.get(user):
            self.turn_asked[user] = view.turn
            press = partial(self.press, user, message.data.url)
            buttons = [Button(choice.label, partial(press, choice)) for choice in view.choices]
            lines.append(view.prompt)
        if lines:
            board = [draw(self.boards[user])] if is_spedoh else []
            await self.channel.whisper(user, "\n".join([*board, *lines]), buttons)

    async def press(self, user: str, url: str, choice: Choice, text: str) -> None:
        """The one call of a move. What comes of it arrives by webhook."""
        try:
            await self.key.as_player(user).choose(url, choice, text)
        except GamenightError as error:
            if error.code == "unauthenticated":
                # The key has been revoked or rotated, which no player can mend.
                raise
            await self.channel.whisper(user, error.detail)


@asynccontextmanager
async def listening(key: AsyncClient, games: dict[str, Game]) -> AsyncIterator[None]:
    """Have a webhook, and put each delivery in the inbox of the game that its `tag` names."""

    async def receive(request: Request) -> Response:
        try:
            verified = verifier.verify(await request.body(), dict(request.headers))
        except (WebhookVerificationError, ValueError):
            return Response(status_code=401)
        message = SessionMessage.model_validate(verified)
        if game := games.get(message.data.tag or ""):
            game.inbox.put_nowait(message)
        return Response(status_code=204)

    app = Starlette(routes=[Route("/", receive, methods=["POST"])])
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        # With `views` it is sent whenever a player has news, whatever `types` says.
        webhook = await key.webhooks.create(url, ["session.finished"], views=True)
        verifier = Webhook(str(webhook.secret))
        serving = asyncio.create_task(server.serve([listener]))
        try:
            yield
        finally:
            await key.webhooks.delete(webhook.id)
            server.should_exit = True
            await serving


async def main(url: str, channels: int) -> None:
    games: dict[str, Game] = {}
    async with (
        AsyncClient(url, os.environ["GAMENIGHT_KEY"]) as key,
        listening(key, games),
        asyncio.TaskGroup() as tasks,
    ):
        for number, slug in zip(range(1, channels + 1), cycle(GAMES)):
            channel = Channel(f"#{slug}-{number}", tasks)
            games[channel.name] = Game(key, channel)
            tasks.create_task(games[channel.name].run(slug))


url, channels = [*sys.argv[1:], "10"][:2] if len(sys.argv) in (2, 3) else sys.exit(__doc__)
if not channels.isdecimal() or "GAMENIGHT_KEY" not in os.environ:
    sys.exit(__doc__)
try:
    with suppress(KeyboardInterrupt):
        asyncio.run(main(url, int(channels)))
except* GamenightError as errors:
    sys.exit(str(errors.exceptions[0]))
