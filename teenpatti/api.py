import msgspec
from django.http import HttpResponse
from rest_framework.request import Request

from core import wire
from core.api import reply
from core.threads import in_pool
from teenpatti import hands, tables
from teenpatti.names import Names, names_of
from teenpatti.rules.record import Record
from teenpatti.rules.view import may_see
from teenpatti.serializers import NewTableSerializer, QuickJoinSerializer, render_table
from teenpatti.showing import Showing
from wallet.api.base import PlayerView


class TablesView(PlayerView):
    def get(self, request: Request) -> HttpResponse:
        public, yours = tables.public_tables(self.account), tables.tables_of(self.account)
        return reply({"results": list(map(render_table, public)), "yours": list(map(render_table, yours))})

    def post(self, request: Request) -> HttpResponse:
        return reply(render_table(tables.open_private(self.account, **NewTableSerializer.read(self.body))), 201)


class QuickJoinView(PlayerView):
    async def post(self, request: Request) -> HttpResponse:
        asked = await self.read(QuickJoinSerializer)
        return reply(render_table(await in_pool(tables.quick_join, await self.look(), **asked)))


class HandView(PlayerView):
    def get(self, request: Request, hand_id: str) -> HttpResponse:
        hand = hands.find(self.account, hand_id)
        record, pair = Record.read(hand.record), hand.seed_pair
        played, names = record.last_state(pair.server_seed), names_of([entrant.player for entrant in record.players])
        me = next(player for player in played.players if player.id == self.account.player_id)
        described = {
            "id": hand.id,
            "record": msgspec.Raw(hand.record),
            "record_hash": hand.record_hash,
            "you": me.seat,
            "players": [
                {"seat": p.seat, "name": names[p.id], "cards": p.cards if may_see(played, me, p) else None}
                for p in played.players
            ],
            "nonce": hand.number,
            "client_seed": pair.client_seed,
            "server_seed_hash": pair.server_seed_hash,
            "reveal_at": pair.revealed_at,
        }
        return reply(described | {"server_seed": pair.revealed_seed} if pair.revealed_seed else described)


class ReplayView(PlayerView):
    def get(self, request: Request, hand_id: str) -> HttpResponse:
        hand, me = hands.find(self.account, hand_id), self.account.player_id
        views = wire.dumps([Showing.of(table, int, [me]).view_for(me) for table in hands.replay(hand)]).decode()
        return reply({"id": hand.id, "views": msgspec.Raw(Names.of_those_in(views).put_into(views))})
