"""Everything that a game plugin may use. docs/authors/plugin-reference.md describes each field."""

from gamerack.api._game import (
    API_VERSION as API_VERSION,
    Command as Command,
    Game as Game,
    Place as Place,
    Ranking as Ranking,
    hookimpl as hookimpl,
)
from gamerack.api._grid import Grid as Grid
from gamerack.api._history import (
    Played as Played,
    change as change,
    rated as rated,
    usual as usual,
)
from gamerack.api._preferences import (
    Field as Field,
    Level as Level,
    Option as Option,
    Page as Page,
    Section as Section,
)
from gamerack.api._rules import (
    Attempt as Attempt,
    Best as Best,
    Context as Context,
    Counter as Counter,
    Figure as Figure,
    Measure as Measure,
    Memory as Memory,
    Note as Note,
    Offer as Offer,
    Outcome as Outcome,
    Pointer as Pointer,
    Refused as Refused,
    Replay as Replay,
    Review as Review,
    Rules as Rules,
    Shelf as Shelf,
    Sound as Sound,
    Status as Status,
    Step as Step,
)
from gamerack.api._sheets import (
    Answer as Answer,
    Block as Block,
    CalendarBlock as CalendarBlock,
    CardBlock as CardBlock,
    ChartBlock as ChartBlock,
    ChoiceBlock as ChoiceBlock,
    ColumnsBlock as ColumnsBlock,
    FactsBlock as FactsBlock,
    Item as Item,
    ListBlock as ListBlock,
    PathBlock as PathBlock,
    PictureBlock as PictureBlock,
    Question as Question,
    Row as Row,
    Series as Series,
    Sheet as Sheet,
    Suggestion as Suggestion,
    TableBlock as TableBlock,
    TextBlock as TextBlock,
    TextStyle as TextStyle,
    Tone as Tone,
)
from gamerack.api._text import decode_text as decode_text, printable as printable
from gamerack.api._tiles import Tile as Tile, cell_name as cell_name
from gamerack.api._views import (
    Action as Action,
    ConsoleView as ConsoleView,
    File as File,
    Reply as Reply,
    Scene as Scene,
    Table as Table,
    View as View,
)
from gamerack.language import Catalogue as Catalogue

__all__ = [name for name in dir() if not name.startswith("_")]
