import json

from tests.rigs.views import RULED
from voice_blurt.screens.events import EventStream


def test_each_event_is_one_line_of_json_and_nothing_else_is_written(capsys):
    events = [{"event": "definition", "text": 'Zoë\'s "hat"\n\x1b[2J\u2028'}, {"event": "ruling", "winners": [2]}]
    stream = EventStream()
    for event in events:
        stream.show(RULED, {})
        stream.tell(event)
    written = capsys.readouterr().out
    assert written.isascii()
    assert [json.loads(line) for line in written.splitlines()] == events
