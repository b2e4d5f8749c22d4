"""A casino of the soak's own, and the faults that befall it. Each returns once the service is back."""

import json
import os
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.clients import Operator, new_id
from tests.support.services import Casino, Postgres, Process, Redis, eventually, free_port, manage
from tests.support.wallets import OwnWallet

# Of every 10,000 calls to the partner's wallet.
WALLET_FAULTS = {"hang": 3, "applied, hang": 3, "late": 3, "500": 40, "applied, 500": 40, "rubbish": 40}
WALLET_FAULTS |= {"applied, rubbish": 40, "drop": 20, "applied, drop": 20}


class Stage(ExitStack):
    def __init__(self, scaled_out, luck, sabotage=None):
        super().__init__()
        self.scaled_out, self.luck, self.sabotage = scaled_out, luck, sabotage
        self.faults = [self.kill_the_server, self.stop_the_wallet]

    def build(self):
        home = self.enter_context(tempfile.TemporaryDirectory())
        env = {"CASINO_HOME": home, "CASINO_PLAYER_RATE": "100000", "DATABASE_URL": "", "REDIS_URL": ""}
        if self.scaled_out:
            self.postgres, self.redis = map(self.enter_context, (Postgres(free_port()), Redis(free_port())))
            env |= {"DATABASE_URL": self.postgres.new_database(), "REDIS_URL": self.redis.url}
            self.faults += [
                self.kill_a_worker,
                self.crash_postgres,
                self.restart_postgres,
                self.kill_redis,
                self.kill_celery,
            ]
        self.casino = Casino(env, workers=2 if self.scaled_out else 1, sabotage=self.sabotage)
        port = free_port()
        self.key = self._partner("--currency", "FUN")["api_key"]
        made = self._partner("--currency", "USD", "--wallet-url", f"http://127.0.0.1:{port}/wallet")
        api = Operator(self.casino.url, made["api_key"], made["partner_id"], "USD")
        self.own_wallet = self.enter_context(OwnWallet(api, port, made["wallet_secret"]))
        self.enter_context(self.casino)
        if self.scaled_out:
            celery = ["-m", "celery", "-A", "casino", "worker", "--pool", "solo", "--beat", "-s", f"{home}/beat"]
            self.celery = Process([sys.executable, *celery], env=env).start()
            self.callback(self.celery.kill)

    def _partner(self, *options):
        return json.loads(manage("create_partner", new_id(), *options, env=self.casino.env).stdout)

    def upset_the_wallet(self, luck):
        faults, weights = [None, *WALLET_FAULTS], [10_000 - sum(WALLET_FAULTS.values()), *WALLET_FAULTS.values()]
        self.own_wallet.fault = lambda kind, call: luck.choices(faults, weights)[0]

    def _a_while(self):
        time.sleep(self.luck.uniform(0.1, 1.5))

    def kill_the_server(self):
        self.casino.kill()
        self.casino.start()

    def kill_a_worker(self):
        def workers():
            return Path(f"/proc/{self.casino.process.pid}/task/{self.casino.process.pid}/children").read_text().split()

        os.kill(int(victim := self.luck.choice(eventually(workers))), signal.SIGKILL)
        eventually(lambda: victim not in workers() and len(workers()) == 2)

    def crash_postgres(self):
        self.postgres.process.send_signal(signal.SIGQUIT)  # Every backend quits at once, and the next start recovers.
        self.postgres.process.wait()
        self._a_while()
        self.postgres.start()

    def restart_postgres(self):
        self.postgres.stop()
        self.postgres.start()

    def kill_redis(self):
        self.redis.kill()
        self._a_while()
        self.redis.start()

    def kill_celery(self):
        self.celery.kill()
        self.celery.start()

    def stop_the_wallet(self):
        self.own_wallet.stop()
        self._a_while()
        self.own_wallet.start()
