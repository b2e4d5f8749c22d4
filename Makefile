HOST = 127.0.0.1
PORT ?= 8000
PYTHON ?= python3
BIN := .venv/bin
# The checks load the settings, which must not touch a real casino's folder or database.
SCRATCH := CASINO_HOME=.venv/scratch DATABASE_URL= REDIS_URL=
# Tests start many servers, and each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-install test-sqlite test-postgresql check bench soak words

run: .venv/running
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

# Tests spend much of their time waiting, so two of each pass run side by side, and mypy takes what time is left.
test: .venv/checking
	@$(MAKE) --no-print-directory --jobs --keep-going check test-sqlite test-postgresql $(ALSO)

test-sqlite test-postgresql: test-%: .venv/checking
	@CASINO_TEST_DATABASE=$* $(BIN)/pytest -q -p no:cacheprovider -n 2 --dist loadfile $(PYTEST) > .venv/$@.log 2>&1; \
		status=$$?; echo "== $*"; cat .venv/$@.log; exit $$status

# Installs the last commit as a wheel and from git, each into a new environment, and plays there.
test-install: .venv/checking
	$(BIN)/pytest -q -p no:cacheprovider tests/install/try_installing.py

check: .venv/checking
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(SCRATCH) nice $(BIN)/mypy
	$(BIN)/lint-imports

# About 50 minutes. docs/performance.md says what each part measures.
bench: .venv/checking
	$(BIN)/python -m benchmarks.race
	$(BIN)/python -m benchmarks.wallets
	$(BIN)/python -m benchmarks.large
	$(BIN)/python -m benchmarks.memory
	$(BIN)/python -m benchmarks.overload
	$(BIN)/python -m benchmarks.returns

# About 6 minutes. docs/reliability.md says what it does.
soak: .venv/checking
	$(BIN)/python -m tests.soak

# Gathers the text of the pages into casino/locale, and compiles its translations. Needs gettext.
words: .venv/running
	for domain in django djangojs; do \
		$(SCRATCH) $(BIN)/python manage.py makemessages --all --domain $$domain --no-location --no-wrap \
			--no-obsolete --ignore tests --ignore vendor || exit; \
	done
	$(SCRATCH) $(BIN)/python manage.py compilemessages --ignore .venv

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later: set PYTHON.")'
	$(PYTHON) -m venv .venv

.venv/running: requirements.txt | $(BIN)/python
	$(BIN)/pip install --quiet --disable-pip-version-check -r requirements.txt
	@touch $@

.venv/checking: requirements-dev.txt .venv/running
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile -r requirements-dev.txt
	@touch $@
