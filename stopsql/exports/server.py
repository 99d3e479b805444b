"""The curl lines of the printed steps. They take the address and the login from variables, so they work as pasted."""

import json
import re
import shlex
from dataclasses import dataclass


@dataclass(frozen=True)
class Server:
    usual_address: str
    has_key: bool = False

    def variables(self, needed: str) -> str:
        login = "SEARCH_KEY" if self.has_key else "SEARCH_LOGIN (user:password)"
        return (
            f"First set {needed} in your shell. Set SEARCH_URL if the server is not at {self.usual_address}, "
            f"and {login} if it needs one. If it signs its own certificate, export CURL_CA_BUNDLE."
        )

    def curl(self, method: str, path: str, *arguments: str) -> str:
        """`path` may hold $VARIABLES. While one is unset, the shell sends nothing."""
        key, login = '${SEARCH_KEY:+"-HAuthorization: Bearer $SEARCH_KEY"}', '${SEARCH_LOGIN:+"-u$SEARCH_LOGIN"}'
        address = f'"${{SEARCH_URL:-{self.usual_address}}}/{re.sub(r"\$([A-Z]+)", r"${\1:?}", path)}"'
        return " ".join(
            ["curl -sS --fail-with-body", key if self.has_key else login, "-X", method, address, *arguments]
        )

    def send(self, method: str, path: str, body: object) -> str:
        """`body` is a file's name, or a value to send as JSON, whose strings may be $VARIABLES."""
        if isinstance(body, str):
            data = shlex.quote(f"@{body}")
        else:
            quoted = shlex.quote(json.dumps(body, ensure_ascii=False))
            data = re.sub(r'"\$(FIELD|INDEX|OLD)"', r'''"'"${\1:?}"'"''', quoted)
        return self.curl(method, path, "-H 'Content-Type: application/json' --data-binary", data)
