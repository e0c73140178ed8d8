"""For mypy. It must reject each line with an `ignore`, for that reason, and accept the others."""

from typing import Literal, assert_type

from gamenight_client import AsyncClient, Client, Session
from gamenight_client.games.spedoh import AsyncSpedohSession, SpedohOptions, SpedohSession


def options(ada: Client) -> None:
    session = ada.spedoh.create_session({"clock_s": 60}, public=True)
    session.change_options(clock_s=0.5)
    assert_type(session.options["clock_s"], float)
    ada.create_tournament("Cup", "spedoh", "swiss", SpedohOptions(clock_s=60))
    ada.coodju.create_session({"reader": "clue", "how_faces": ["forward"]})

    ada.spedoh.create_session({"clok_s": 60})  # type: ignore[arg-type]
    ada.spedoh.create_session(publik=True)  # type: ignore[call-arg]
    ada.coodju.create_session({"reader": "clew"})  # type: ignore[arg-type]
    session.change_options(clok_s=60)  # type: ignore[call-arg]
    ada.spedo.create_session()  # type: ignore[attr-defined]


def actions(ada: Client) -> None:
    spedoh, coodju = ada.spedoh.join("K7RM2X"), ada.coodju.session("id")
    spedoh.act("place", row=0, col=0)
    coodju.act("pass")
    coodju.act("spell", letters="otter", turn=3)
    ada.morphology.session("id").act("arrange", pieces=[{"id": "ring", "x": 1, "y": 2}])

    spedoh.act("plaice", row=0, col=0)  # type: ignore[arg-type]
    spedoh.act("place", row=0, column=0)  # type: ignore[call-arg]
    spedoh.act("place", row=0)  # type: ignore[call-arg]
    spedoh.act("place", row="A", col=0)  # type: ignore[arg-type]
    coodju.act("spel", letters="otter")  # type: ignore[call-overload]
    coodju.act("spell", right=True)  # type: ignore[call-overload]


def views(session: SpedohSession) -> None:
    assert_type(session.view["board"], list[list[int | None]])
    assert_type(session.view["lines"][0]["state"], Literal["open", "green", "yellow"])
    print(session.view["phase"] == "paused")

    print(session.view["bord"])  # type: ignore[typeddict-item]
    print(session.view["rivals"][0]["points"])  # type: ignore[typeddict-item]


def events(session: SpedohSession) -> None:
    for event in [*session.events, *next(session.follow()), *session.choose(session.choices()[0])]:
        print(event.text, event.at.year)
        if event.type == "placed":
            assert_type(event.row, int)
            print(event.column)  # type: ignore[attr-defined]
        print(event.row)  # type: ignore[union-attr]
        print(event.type == "plaiced")  # type: ignore[comparison-overlap]


def with_untyped_code(ada: Client, any_game: Session) -> Session:
    session = ada.spedoh.typed(any_game)
    session.play(views)
    ada.juduku.typed(any_game).play(views)  # type: ignore[arg-type]
    return session


async def asynchronous(ada: AsyncClient) -> None:
    async def move(session: AsyncSpedohSession) -> None:
        await session.act("place", row=0, col=0)
        await session.act("plaice", row=0, col=0)  # type: ignore[arg-type]
        print(session.view["bord"])  # type: ignore[typeddict-item]

    session = await ada.spedoh.create_session({"clock_s": 60})
    await session.play(move)
    await session.play(print)  # type: ignore[arg-type]
    async for events in session.follow():
        print(events[0].row)  # type: ignore[union-attr]
