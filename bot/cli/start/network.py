"""The way to Discord: which certificates are trusted, and which proxy is used."""

import ssl
import sys
import urllib.request
from typing import Any

import aiohttp
import truststore
from yarl import URL

from bot.clock import Clock
from bot.config import Config
from bot.words.refusal import Refusal

_JOINED_BYTES = 2**17


class Connector(aiohttp.TCPConnector):
    """Chooses the proxy host by host, and sets the clock. discord.py makes every connection through it.

    discord.py's own `proxy` option knows nothing of NO_PROXY, and aiohttp's `trust_env` skips the gateway's wss://.
    """

    def __init__(self, config: Config, clock: Clock) -> None:
        self._response_class = clock.response_class()
        self._proxy = _proxy_url(config.https_proxy.get_secret_value())
        self._no_proxy = config.no_proxy
        super().__init__(limit=0, ssl=_system_trust())

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> aiohttp.connector.Connection:
        if self._proxy and req.is_ssl() and not self._is_exempt(req.url):
            # The login goes apart from the address, which errors quote.
            req.update_proxy(self._proxy.origin(), aiohttp.BasicAuth.from_url(self._proxy), None)
        req.response_class = self._response_class
        if isinstance(req.body, aiohttp.MultipartWriter) and 0 < (req.body.size or 0) <= _JOINED_BYTES:
            # aiohttp would send a hand's picture in nine packets or more.
            await req.update_body(aiohttp.BytesPayload(await req.body.as_bytes(), content_type=req.body.content_type))
        return await super().connect(req, *args, **kwargs)

    def _is_exempt(self, url: URL) -> bool:
        bypasses = urllib.request.proxy_bypass_environment  # type: ignore[attr-defined]
        return bool(bypasses(f"{url.host}:{url.port}", {"no": self._no_proxy}))


def _system_trust() -> ssl.SSLContext:
    if sys.platform == "linux":
        # The same store as truststore's, which would read it again for each connection: 24 ms of the event loop.
        return ssl.create_default_context()
    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _proxy_url(text: str) -> URL | None:
    if not text:
        return None
    try:
        url = URL(text if "://" in text else f"http://{text}")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host or url.path != "/" or url.query_string or url.fragment:
        raise Refusal(
            "HTTPS_PROXY must look like http://host:3128 or http://user:password@host:3128; SOCKS is not supported. "
            "In the password, write @ as %40, / as %2F, ? as %3F and # as %23."
        )
    return url
