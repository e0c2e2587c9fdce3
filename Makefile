BIN := $(CURDIR)/.venv/bin
DATA ?= starter
MODEL := bot_project/models/$(DATA).tar.gz
SOURCES := $(shell find dialogue knowledge gyokan rasa_components $(wildcard bot_project/*.yml bot_project/*.csv) bot_project/data -type f ! -name '*.pyc')
SERVE := --interface 127.0.0.1 --model models/$(DATA).tar.gz
NEO4J := $(if $(and $(shell command -v java),$(shell command -v mvn)),build/neo4j)

export RASA_TELEMETRY_ENABLED := false
export SQLALCHEMY_SILENCE_UBER_WARNING := 1
export TF_CPP_MIN_LOG_LEVEL := 3
# Rasa's own dependencies print a page of these at each start.
export PYTHONWARNINGS := ignore::DeprecationWarning

.PHONY: install chat inspect test lint lock

install: .venv/installed

.venv/installed: pyproject.toml requirements.lock
	sh scripts/install.sh
	touch $@

chat: $(MODEL)
	cd bot_project && "$(BIN)/rasa" shell $(SERVE)

inspect: $(MODEL)
	"$(BIN)/python" scripts/open_when_ready.py http://127.0.0.1:5005/webhooks/gyokan_inspector/page &
	cd bot_project && "$(BIN)/rasa" run $(SERVE) --credentials inspector.yml

bot_project/models/starter.tar.gz: .venv/installed $(SOURCES)
	cd bot_project && "$(BIN)/rasa" train --fixed-model-name starter

bot_project/models/full.tar.gz: .venv/installed $(SOURCES)
	mkdir -p build
	"$(BIN)/gyokan" fetch --config bot_project/config.yml $(FETCH) > build/config-full.yml
	cd bot_project && "$(BIN)/rasa" train --fixed-model-name full --config ../build/config-full.yml

# Two processes with one thread each. tests/conftest.py says which tests stay together.
test: install $(NEO4J)
	OMP_NUM_THREADS=1 "$(BIN)/pytest" --numprocesses 2 --dist loadgroup

# If Maven fails, the tests say that they skipped Neo4j.
build/neo4j: tests/servers/neo4j-pom.xml
	-mvn --quiet --batch-mode --file $< dependency:copy-dependencies -DincludeScope=runtime \
		-DoutputDirectory="$(CURDIR)/$@.partial" && rm -rf $@ && mv $@.partial $@

lint: install
	"$(BIN)/ruff" check .
	"$(BIN)/ruff" format --check .
	"$(BIN)/mypy"
	"$(BIN)/lint-imports"

lock:
	sh scripts/lock.sh
