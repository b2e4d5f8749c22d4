import pytest

from tests.support.backstage import configure, run_out_the_clock


@pytest.fixture
def seat(operator):
    """Deals a hand at a new table, to a new player for each buy-in. Gives their sockets in the order of play."""

    def seat_players(*buy_ins, **shape):
        configure(operator, "teenpatti", pause_seconds=30)
        players = [operator.player(name=f"Player {n}") for n in range(len(buy_ins))]
        table = players[0].open_table(**{"pause_seconds": None} | shape)
        sockets = [player.watch(table) for player in players]
        for socket, buy_in in zip([sockets[-1], *sockets[:-1]], [buy_ins[-1], *buy_ins[:-1]], strict=True):
            socket.table = table
            socket.play("JOIN", buyIn=buy_in, clientSeed=f"seed {socket.player.id[:4]}")
        run_out_the_clock(table)
        for socket in sockets:
            socket.until(phase="betting")
        return sockets

    return seat_players
