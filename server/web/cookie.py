"""The cookie that stands for a browser's player, as a key does for an SSH one."""

import hashlib
import re
import secrets

from aiohttp import web

from server.lobby.sessions import BROWSER_KEY

NAME = "presidents"
# Browsers keep a cookie no longer than this. Each visit starts the time again.
_SECONDS_KEPT = 400 * 24 * 3600
_RANDOM_BYTES = 32
_WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{43}")


def _secret(request: web.BaseRequest) -> str | None:
    secret = request.cookies.get(NAME, "")
    return secret if _WELL_FORMED.fullmatch(secret) else None


def key_of(request: web.BaseRequest) -> str | None:
    """Only this hash is stored or logged."""
    secret = _secret(request)
    return secret and BROWSER_KEY + hashlib.sha256(secret.encode()).hexdigest()


def give(request: web.BaseRequest, response: web.StreamResponse, *, secure: bool, path: str) -> None:
    secret = _secret(request) or secrets.token_urlsafe(_RANDOM_BYTES)
    # With `Strict`, a link from a chat or a scanner would arrive without the cookie, and be given a new one.
    response.set_cookie(NAME, secret, max_age=_SECONDS_KEPT, httponly=True, samesite="Lax", secure=secure, path=path)
