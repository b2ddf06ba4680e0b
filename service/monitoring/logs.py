"""The log, as text or as JSON lines. The web process imports this before gevent has patched anything."""

import json
import logging
import sys
import threading
import traceback
from datetime import UTC, datetime

log = logging.getLogger("timeglas")


def note(message: str, **facts: object) -> None:
    """A line of the JSON log. The text log leaves these out."""
    log.info(message, extra={"facts": facts})


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info and record.exc_info[1]
        return record.getMessage() + (f"\n{_trace(error)}" if error else "")


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "pid": record.process,
            "message": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if error := record.exc_info and record.exc_info[1]:
            line |= {"error": type(error).__name__, "traceback": _trace(error)}
        return json.dumps(line)


def configure(log_format: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if log_format == "json" else TextLines())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    log.setLevel(logging.INFO if log_format == "json" else logging.WARNING)
    sys.excepthook = lambda _kind, error, _frames: log.critical("a process failed", exc_info=error)
    threading.excepthook = lambda failure: log.error("a thread failed", exc_info=failure.exc_value)


def is_structured() -> bool:
    return log.level == logging.INFO


def _trace(error: BaseException, causes: int = 5) -> str:
    """Where it happened and its kind, but not its text, which may quote a token or what someone typed."""
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = f"{_trace(cause, causes - 1)}\nwhich led to:\n" if cause and causes else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    number = f" (errno {error.errno})" if isinstance(error, OSError) and error.errno else ""
    return f"{earlier}Traceback (most recent call last):\n{frames}{type(error).__name__}{number}"
