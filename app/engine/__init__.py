"""What a game is. Pure: no database, network, file or clock."""

from app.engine.asking import Choice, Clock, Prompt, Question, button, text_box
from app.engine.bot import Bot, Observation
from app.engine.chance import Chance
from app.engine.content import Card, Content, ContentSource, Deck, WordList
from app.engine.folding import fold
from app.engine.game import AnyGame, Game, Games, GameState, TournamentNeeds, game_named
from app.engine.messages import (
    ENGLISH,
    Language,
    Listing,
    Message,
    Plural,
    Sentences,
    Series,
    Text,
    Verbatim,
)
from app.engine.model import Action, Event, Input, Model, View
from app.engine.moment import Moment
from app.engine.options import (
    DeckOptions,
    GameOptions,
    MaxTurns,
    Pause,
    Seconds,
    Spoken,
    WaitS,
    ms,
)
from app.engine.refusal import Invalid, Refusal, TooSoon
from app.engine.result import Reason, Result, rank
from app.engine.roster import Lineup, Player, Roster
from app.engine.sequences import put
from app.engine.viewer import Names, Viewer, team_name

__all__ = [
    "ENGLISH",
    "Action",
    "AnyGame",
    "Bot",
    "Card",
    "Chance",
    "Choice",
    "Clock",
    "Content",
    "ContentSource",
    "Deck",
    "DeckOptions",
    "Event",
    "Game",
    "GameOptions",
    "GameState",
    "Games",
    "Input",
    "Invalid",
    "Language",
    "Lineup",
    "Listing",
    "MaxTurns",
    "Message",
    "Model",
    "Moment",
    "Names",
    "Observation",
    "Pause",
    "Player",
    "Plural",
    "Prompt",
    "Question",
    "Reason",
    "Refusal",
    "Result",
    "Roster",
    "Seconds",
    "Sentences",
    "Series",
    "Spoken",
    "Text",
    "TooSoon",
    "TournamentNeeds",
    "Verbatim",
    "View",
    "Viewer",
    "WaitS",
    "WordList",
    "button",
    "fold",
    "game_named",
    "ms",
    "put",
    "rank",
    "team_name",
    "text_box",
]
