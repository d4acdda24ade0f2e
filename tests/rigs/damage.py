"""Seeded damage, for fuzzing the readers."""


def damaged(data, chance, splices=(), within=None):
    """`data` with a few bytes changed, dropped, repeated or put in, or cut short. `chance` is a `random.Random`."""
    data = bytearray(data)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(min(len(data), within or len(data)) + 1)
        span = chance.choice((1, 1, 2, 4, 16))
        match chance.randrange(8):
            case 0:
                del data[at:]
            case 1:
                del data[at : at + span]
            case 2:
                data[at:at] = data[at : at + span] * chance.choice((1, 50))
            case 3:
                data[at : at + span] = chance.choice((b"\0", b"\xff")) * span
            case 4 | 5 if splices:
                data[at:at] = chance.choice(splices)
            case _:
                data[at : at + 1] = chance.randbytes(1)
    return bytes(data)
