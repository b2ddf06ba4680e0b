"""Every Redis key and channel. They are a stored format."""

ID = r"[A-Za-z0-9_-]{1,64}"
"""Nothing else that a request names may become part of a key."""
EVERYTHING = "timeglas:*"

# The server's own

SIGNING_KEY = "timeglas:signing-key"
OPERATORS = "timeglas:operators"
"""The hashes of the secrets in operator links."""
SAMPLES_GIVEN = "timeglas:samples-given"
"""The games whose sample has been added, whether or not it has been deleted since."""
ERASED = "timeglas:erased"
"""Set while erased words may still be in the append-only file."""
FORMAT = "timeglas:format"
"""The format that all the data has reached. Formats 1 and 2 were not marked."""
MIGRATING = "timeglas:migrating"
"""The format that an unfinished migration leads to."""
PASSPHRASE = "timeglas:passphrase"
"""Its digest, which keeps the server closed when it is started without it."""
RESTORING = "timeglas:restoring"
"""Set until a restore is whole. No server starts on a store that has it."""
CHANGES = "timeglas:changes"
"""The channel on which every change of a table is announced."""
REPLICATED = "timeglas:replicated"
"""A channel that nobody hears. Publishing on it gives WAIT a write to wait for."""


def guest(token_hash: str) -> str:
    return f"timeglas:guest:{token_hash}"


def device(device_id: str) -> str:
    """A browser that has asked for turn notices."""
    return f"timeglas:device:{device_id}"


def devices_of(token_hash: str) -> str:
    """Those of them that hold this secret."""
    return f"timeglas:devices-of:{token_hash}"


# A table's


def table(table_id: str, part: str) -> str:
    """The id is a hash tag, so that a table's keys would stay together in a cluster."""
    return f"timeglas:table:{{{table_id}}}:{part}"


def events(table_id: str) -> str:
    return table(table_id, "events")


def about(table_id: str) -> str:
    """A hash: `seed`, `chain_id`, `private`, the roster's `revision` and `notes`', and `pulse`: a version."""
    return table(table_id, "about")


def people(table_id: str) -> str:
    return table(table_id, "people")


def idempotency(table_id: str) -> str:
    return table(table_id, "keys")


def present(table_id: str) -> str:
    return table(table_id, "present")


def chat(table_id: str) -> str:
    return table(table_id, "chat")


def suggestions(table_id: str) -> str:
    return table(table_id, "suggestions")


def signed_moves(table_id: str) -> str:
    """Players' signatures, by the event of their move or command. Secret until the game ends."""
    return table(table_id, "signed-moves")


def recorded_people(table_id: str) -> str:
    """Of an import: the people's events of the table at which it was played."""
    return table(table_id, "recorded-people")


def refusals(table_id: str, seat: int) -> str:
    return table(table_id, f"refusals:{seat}")


def grace(table_id: str) -> str:
    """By a step's time, how many ms later it was stored. A timer that it started runs that much longer."""
    return table(table_id, "grace")


def notices(table_id: str) -> str:
    """How far each device's last notice of each kind has come."""
    return table(table_id, "notices")


def plan(table_id: str, seat: int, prompt: str) -> str:
    return table(table_id, f"plan:{seat}:{prompt}")


def disputes(table_id: str) -> str:
    """Of formats 1 and 2, until they are migrated."""
    return table(table_id, "disputes")


def words(table_id: str) -> str:
    """The texts and signed evidence of its disputes."""
    return table(table_id, "words")


def shared_notes(table_id: str) -> str:
    return table(table_id, "notes")


def private_notes(table_id: str, token_hash: str) -> str:
    return table(table_id, f"private-notes:{token_hash}")


def withdrawn_notes(table_id: str) -> str:
    """The ids of shared notes that were removed or made private, which no import brings back."""
    return table(table_id, "withdrawn-notes")


def shared_variations(table_id: str) -> str:
    return table(table_id, "variations")


def private_variations(table_id: str, token_hash: str) -> str:
    return table(table_id, f"private-variations:{token_hash}")


def withdrawn_variations(table_id: str) -> str:
    return table(table_id, "withdrawn-variations")


def presentation(table_id: str) -> str:
    return table(table_id, "stage")


def analysis(table_id: str) -> str:
    return table(table_id, "analysis")


def judgements(table_id: str) -> str:
    return table(table_id, "judgements")


def advice(table_id: str) -> str:
    return table(table_id, "advice")


def advice_asked(table_id: str) -> str:
    return table(table_id, "advice-asked")


# A tournament's


def tournament(tournament_id: str, part: str) -> str:
    return f"timeglas:tournament:{{{tournament_id}}}:{part}"


def tournament_events(tournament_id: str) -> str:
    return tournament(tournament_id, "events")


def tournament_people(tournament_id: str) -> str:
    return tournament(tournament_id, "people")


def tournament_notices(tournament_id: str) -> str:
    return tournament(tournament_id, "notices")


def tournament_about(tournament_id: str) -> str:
    """A hash: `private`, the `revision` of that and the events, and the version as `pulse`."""
    return tournament(tournament_id, "about")


# Indexes


def index(name: str) -> str:
    """Indexes are disposable: all that they hold follows from the tables and tournaments."""
    return f"timeglas:index:{name}"


ALL_TABLES = index("tables")
ALL_TOURNAMENTS = index("tournaments")
ASKED = index("asked")
"""The tables and tournaments at which a device has asked to be let in."""
OPEN_TABLES = index("open")
WATCHABLE_TABLES = index("watchable")
"""The listed games that are being played."""
DISPUTED_TABLES = index("disputed")
ANNOTATED = index("annotated")
"""The tables that have shared notes, running ones too. Scores are 0, to suit an intersection."""
LIBRARY = index("library")
"""Scored by when the game ended."""
LIBRARY_ENTRIES = index("library:entries")
LIBRARY_SEARCH = index("library:search")
"""For each id: its names, a line break, and its tags. `library.lua` reads these."""
SAMPLES = index("library:samples")
EVERYONE = "everyone"


def tables_of(token_hash: str, ended: bool) -> str:
    return index(f"holder:{token_hash}:{'ended' if ended else 'unended'}")


def branches_of(table_id: str, audience: str) -> str:
    """Those that one token may know of, or EVERYONE."""
    return index(f"branches:{table_id}:{audience}")


def tournaments_of(token_hash: str) -> str:
    return index(f"holder:{token_hash}:tournaments")


def table_summaries(tournament_id: str) -> str:
    """A hash: a summary of each of the tournament's tables."""
    return index(f"tournament:{tournament_id}:tables")


def due(queue: str) -> str:
    """The tables that have work for this queue, scored by when. Also its dispatcher's wake-up channel."""
    return index(f"due:{queue}")


# What the server is doing


def fleeting(name: str) -> str:
    """Their prefix keeps them out of backups."""
    return f"timeglas-fleeting:{name}"


def staged(attempt: str, key: str) -> str:
    """What will be `key`, once all of a long new table has been written."""
    return fleeting(f"staged:{attempt}:{key.partition(':')[2]}")


def refused_push(device_id: str) -> str:
    """That a device's last notice was refused."""
    return fleeting(f"refused-push:{device_id}")


def looking(table_id: str, player: str) -> str:
    """Until when an awaited player counts as having a page in sight."""
    return fleeting(f"looking:{table_id}:{player}")


UPGRADE_LEASE = fleeting("upgrade")
ADDRESS = fleeting("address")
"""Where the web server last listened."""
BACKUPS = fleeting("backups")
HTTPS = fleeting("https")
"""How the daily backups and the certificate are doing, for the operator's page."""
RATES = fleeting("rate")
METRICS = fleeting("metrics")
SOCKETS = fleeting("sockets")
CLOCK = fleeting("clock")
"""How many ms the server's time is ahead of Redis's, once that has stepped."""
UP_AT = fleeting("up-at")
"""A recent time at which the server could take moves."""
OUTAGES = fleeting("outages")
"""When it could not: each outage's start, scored by its end."""
PROBE = fleeting("probe")
"""Never there. Setting it only if it exists asks whether Redis takes writes, and writes nothing."""
LISTENERS = fleeting("listeners")
"""The names of the ports at which moves can be waiting."""
ROLL_CALL = "timeglas:roll-call"
ROLL_CALL_ANSWERS = "timeglas:roll-call:answers"
"""Channels, on which web processes are asked how far they have read, and say so."""


def answering(name: str) -> str:
    """A channel that each of the listener's web processes is subscribed to, once it hears the roll call."""
    return f"timeglas:roll-call:answering:{name}"


def listening(name: str) -> str:
    """A channel that whoever holds the listener's port is subscribed to, even while frozen."""
    return f"timeglas:roll-call:listening:{name}"
