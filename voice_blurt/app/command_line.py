"""Writes options out as the command that would give them, for a user to type next time."""

from collections.abc import Iterator, Mapping

from voice_blurt.app.described import described
from voice_blurt.app.options import GameOptions, Options, TableOptions, chosen
from voice_blurt.invocation import command

COMMANDS = {"blurt": "play", "bleff": "bleff", "solo": "solo"}
REPEATED = {option.name for option in (*described(GameOptions), *described(TableOptions)) if option.repeated}


def to_play(game: GameOptions, table: TableOptions) -> str:
    return command(COMMANDS[game.game], *flags(game), *flags(table))


def to_resume(table: TableOptions) -> str:
    port = ["--port", str(table.port)] if table.serves and "port" not in chosen(table) else []
    return command("resume", *flags(table), *port)


def to_set_up(table: TableOptions) -> str:
    return command(*flags(table))


def flags(options: Options) -> Iterator[str]:
    for name, value in chosen(options).items():
        flag = f"--{name.replace('_', '-')}"
        if value is True:
            yield flag
        elif name != "game":
            for text in value if name in REPEATED else [_written(value)]:
                yield from [f"{flag}={text}"] if text.startswith("-") else [flag, text]


def _written(value: object, between: str = ",") -> str:
    match value:
        case tuple():
            return between.join(_written(each, "+") for each in value)
        case Mapping():
            return between.join(f"{name}={theirs}" for name, theirs in value.items())
    return f"{value:g}" if isinstance(value, float) else str(value)
