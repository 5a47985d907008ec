import logging
import logging.config
import logging.handlers
import os
import pathlib
import queue
import sys
import tempfile
import time

sys.stderr = sys.stdout
logging.getLogger("early").warning("to the last resort")
logging.info("hidden")
logging.warning("%s and %d", "text", 2)
logging.basicConfig(force=True, level="INFO", format="%(name)s|%(levelname)-8s|%(module)s:%(funcName)s:%(lineno)d|%(message)s")

leaf, top = logging.getLogger("a.b.c"), logging.getLogger("a")
print(leaf, leaf.parent, logging.getLogger("a.b").getChildren(), leaf.parent, top.getChild("b.c") is leaf, logging.root)
for level in logging.DEBUG, logging.ERROR, logging.NOTSET:
    top.setLevel(level)
    leaf.debug("debug at %d", level)
    leaf.info("%(key)s", {"key": level})
logging.disable(logging.INFO)
leaf.info("disabled")
logging.disable(logging.NOTSET)
logging.addLevelName(25, "NOTE")
leaf.log(25, ["not", "text"])
leaf.log(26, "unnamed")


def helper():
    leaf.warning("here")
    leaf.warning("there", stacklevel=2)


helper()
leaf.error("failed", exc_info=ValueError("why"))
leaf.addFilter(lambda record: "secret" not in record.getMessage())
leaf.critical("a %s", "secret")
logging.LoggerAdapter(leaf, {"user": "u"}).info("adapted")

record = logging.makeLogRecord({"msg": "m%s", "args": (1,), "name": "n", "created": 86400.25, "msecs": 250.0})
for text, style in ("{asctime} {name:>3} {message}{end}", "{"), ("$name ${message}$end", "$"), ("%(message)r", "%"):
    formatter = logging.Formatter(text, style=style, defaults={"end": "!"})
    formatter.converter = time.gmtime
    print(formatter.format(record))
print(record, sorted(vars(record)), record.threadName, logging.Filter("n.x").filter(record))
for attempt in (
    lambda: logging.Formatter("plain"),
    lambda: logging.Formatter("plain", style="{"),
    lambda: logging.Formatter(style="?"),
    lambda: logging.Formatter("%(absent)s").format(record),
    lambda: leaf.setLevel("LOUD"),
    lambda: leaf.setLevel(None),
    lambda: leaf.error("x", extra={"name": 1}),
    lambda: logging.getLogger(3),
    lambda: logging.config.dictConfig({}),
):
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__, error)

logging.config.dictConfig({
    "version": 1,
    "formatters": {"short": {"format": "{levelname[0]} {message}", "style": "{"}},
    "filters": {"only": {"name": "app"}},
    "handlers": {
        "buffer": {"class": "logging.handlers.MemoryHandler", "capacity": 9, "target": "out"},
        "out": {"class": "logging.StreamHandler", "stream": "ext://sys.stdout", "formatter": "short", "filters": ["only"]},
    },
    "loggers": {"app": {"level": "DEBUG", "handlers": ["buffer"], "propagate": False}},
})
app = logging.getLogger("app")
app.debug("held")
print(leaf.disabled, sorted(logging.getHandlerNames()), app.handlers)
app.error("released")

with tempfile.TemporaryDirectory() as folder:
    records = queue.Queue()
    rotating = logging.handlers.RotatingFileHandler(os.path.join(folder, "log"), maxBytes=16, backupCount=2)
    app.handlers = [rotating, logging.handlers.QueueHandler(records)]
    for number in range(7):
        app.info("line %d", number)
    rotating.close()
    print([(path.name, path.read_text()) for path in sorted(pathlib.Path(folder).iterdir())], records.get().msg)
    for when in "h", "midnight", "W0", "W3":
        timed = logging.handlers.TimedRotatingFileHandler(os.path.join(folder, "timed"), when, utc=True, delay=True)
        print(timed.computeRollover(100000), timed.suffix)
