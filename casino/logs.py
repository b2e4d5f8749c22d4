"""A record is a line of JSON, or plain text on a terminal. Either way, whatever looks like a secret is struck out."""

import json
import logging
import re
import sys
from datetime import UTC, datetime

# We log none of these, but a database's error may quote a row, and a library's an address.
SECRETS = re.compile(
    r"[0-9a-fA-F]{48,}"  # a token, key, launch code or seed
    r"|whsec_[\w+/=]+"  # a wallet's secret
    r"|(?<=://)[^\s/@:]*:[^\s/]*(?=@)"  # a password in a URL
)


class Lines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        """A record's extras are left out: Django puts the request among them, query and all."""
        fields = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": SECRETS.sub("[secret]", record.getMessage()),
        }
        if record.exc_info:
            fields["exception"] = SECRETS.sub("[secret]", self.formatException(record.exc_info))
        if sys.stderr.isatty():
            return " ".join(fields.values())
        return json.dumps(fields | {"process": record.process})
