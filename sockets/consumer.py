"""The base of a game's socket: each request gets one reply, in order, and news goes out between them."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, suppress
from typing import Any, TypeAlias, TypeVar
from urllib.parse import parse_qs

from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import URLPattern, path
from django.utils import timezone

from core import signals, wire
from core.bulk import among
from core.news import Topic
from core.refusals import Code, Refusal
from core.transactions import excuse
from core.translation import error_body
from partners.models import Token
from partners.models.credentials import digest_of
from partners.origins import allows, is_foreign, not_listed
from sockets.door import DOOR
from sockets.envelope import Event
from wallet.accounts import PLAYER_RATE, Account
from wallet.moves import Look, Move
from wallet.playing import submit
from wallet.seamless.funding import up_to_date

EVENT_TYPES = ("Authenticate", "RoundAction", "RoundState", "GetBalance")
AUTHENTICATE_WITHIN_SECONDS = 10
MAX_UNSENT_NEWS = 32
NOT_AUTHENTICATED, TRY_AGAIN = 4401, 1013  # close codes

Item = TypeVar("Item")
Message: TypeAlias = dict[str, Any] | str  # a string is JSON already


def _dead_tokens(known: dict[str, int]) -> Iterator[tuple[str, int, bool]]:
    live = among(Token.objects.filter(expires_at__gt=timezone.now()), "digest", known).values_list("digest", flat=True)
    return ((digest, 1, True) for digest in known.keys() - set(live))


DEAD_TOKENS = Topic("token", _dead_tokens)


class GameConsumer(AsyncWebsocketConsumer, ABC):
    # Who is here. The balance and the block in it are those of the moment of signing in: ask a move instead.
    account: Account

    @classmethod
    def at(cls, route: str) -> URLPattern:
        return path(route, cls.as_asgi())  # type: ignore[arg-type]

    @abstractmethod
    async def enter(self) -> None:
        """The player has authenticated: follow what they should hear of, or refuse."""

    @abstractmethod
    async def round_action(self, event: Event) -> Message: ...

    @abstractmethod
    async def round_state(self, event: Event) -> Message: ...

    def submit(self, move: Move[Item]) -> Awaitable[Item]:
        self._counted = True
        return submit(self._digest, move)

    def follow(self, topic: Topic[Item], key: str, version: int, tell: Callable[[Item], Awaitable[None]]) -> None:
        self._following.enter_context(topic.following(key, version, lambda item: self._later(lambda: tell(item))))

    async def say(self, message: Message) -> None:
        await self.send(message if isinstance(message, str) else wire.dumps(message).decode())

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop makes two tasks and a hop to a shared thread for every message."""
        self.scope, self.base_send = scope, send
        query = parse_qs(scope["query_string"].decode("latin-1"))
        self._digest = digest_of(query.get("game_session_id", [""])[0])
        self._language = query.get("lang", [""])[0]
        self._authenticated = self._counted = False
        self._speaking = asyncio.Lock()
        self._news: deque[Callable[[], Awaitable[None]]] = deque(maxlen=MAX_UNSENT_NEWS)
        self._has_news = asyncio.Event()
        await receive()
        with ExitStack() as self._following, suppress(OSError):  # which is how a send learns that the client left
            await self.accept()
            await (self._listen(receive) if DOOR.is_open else self.close(TRY_AGAIN, Code.BUSY))
        self._news.clear()

    async def _listen(self, receive: Any) -> None:
        self._start_countdown()
        telling = asyncio.create_task(self._tell_news())
        DOOR.sockets += 1
        try:
            while (frame := await receive())["type"] == "websocket.receive":
                if DOOR.closing:  # Its client will send this again, to the next server.
                    continue
                async with self._speaking:
                    DOOR.unanswered += 1
                    try:
                        answer = await self._answer(frame.get("text") or frame.get("bytes") or "")
                    finally:
                        DOOR.unanswered -= 1
                    await self.say(answer)
        finally:
            DOOR.sockets -= 1
            telling.cancel()

    async def _answer(self, text: str | bytes) -> Message:
        event, self._counted = None, False
        try:
            event = Event.of(wire.loads(text))
            event_type = event.choice("eventType", EVENT_TYPES, Code.INVALID_EVENT_TYPE)
            if event_type == "Authenticate":
                return await self._authenticate(event)
            if not self._authenticated:
                raise Refusal(Code.CLIENT_NOT_AUTHENTICATED, "Send Authenticate first.")
            if event_type == "RoundAction":
                return await self.round_action(event)
            return await (self.round_state if event_type == "RoundState" else self._balance)(event)
        except Exception as error:
            refusal = excuse(error)
        if not self._counted:  # A message that reaches the batch counts against the rate there.
            try:
                PLAYER_RATE.admit(self.account.player_id if self._authenticated else self._digest)
            except Refusal as too_many:
                refusal = too_many
        signals.refused.send(None, code=refusal.code)
        answer: dict[str, Any] = {
            "eventType": "Error",
            **error_body(refusal, self._language),
            "eventId": event and event.id,
        }
        return answer | {"authenticated": False} if refusal.code is Code.AUTHENTICATION_FAILED else answer

    async def _authenticate(self, event: Event) -> Message:
        self.account = await self.submit(Look())
        if not self._authenticated:
            self._check_origin()
            await self.enter()
            self.follow(DEAD_TOKENS, self._digest, 0, self._shut_out)
            self._countdown.cancel()
            self._authenticated = True
            with suppress(Refusal):  # Replies give the balance as it was last known.
                await up_to_date(self.account)
        return {"eventType": "Authenticate", "eventId": event.id, "authenticated": True}

    def _check_origin(self) -> None:
        """Browsers apply no CORS to a socket."""
        headers = dict(self.scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
        if is_foreign(origin, host) and not allows(self.account.partner, origin):
            raise not_listed(origin)

    async def _balance(self, event: Event) -> Message:
        account = await up_to_date(await self.submit(Look()))
        balance = {"balance": wire.number(account.money.text(account.balance)), "currency": account.currency}
        return {"eventType": "BalanceUpdate", "eventId": event.id, "data": balance}

    async def _shut_out(self, _: bool) -> None:
        """The batch refuses a dead token's requests. This stops its news, and then its socket."""
        self._following.close()
        self._news.clear()
        self._start_countdown()

    def _start_countdown(self) -> None:
        self._countdown = asyncio.get_running_loop().call_later(
            AUTHENTICATE_WITHIN_SECONDS, self._later, lambda: self.close(NOT_AUTHENTICATED, "Not authenticated")
        )
        self._following.callback(self._countdown.cancel)

    def _later(self, tell: Callable[[], Awaitable[None]]) -> None:
        self._news.append(tell)
        self._has_news.set()

    async def _tell_news(self) -> None:
        try:
            while await self._has_news.wait():
                async with self._speaking:
                    while self._news:
                        await self._news.popleft()()
                    self._has_news.clear()
        except OSError:
            pass  # The client has left.
        except Exception as error:  # The client would be left behind, so have it connect again.
            with suppress(OSError):
                await self.close(TRY_AGAIN, excuse(error).code)
