PYTHON ?= python3
VENV ?= .venv
RUN = $(VENV)/bin/python -m

.PHONY: demo test smoke bench

demo: $(VENV)/.installed
	$(RUN) spacy project run demo
	$(RUN) spacy_acromine lookup ER -d outputs/dictionary.acromine

test: $(VENV)/.installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) pytest

smoke: $(VENV)/.installed-dev
	.ci/environments $(VENV)

bench: $(VENV)/.installed-bench
	$(RUN) benchmarks

$(VENV)/pyvenv.cfg:
	$(PYTHON) -m venv $(VENV)

# `spacy package`, the step after the demo, needs build.
$(VENV)/.installed: setup.cfg | $(VENV)/pyvenv.cfg
	$(RUN) pip install -e . build
	touch $@

$(VENV)/.installed-dev: setup.cfg | $(VENV)/pyvenv.cfg
	$(RUN) pip install -e '.[dev,dask,documents,plot]'
	touch $@

# scispaCy's pins clash with ours, and its detector needs none of what they would bring.
$(VENV)/.installed-bench: setup.cfg | $(VENV)/pyvenv.cfg
	$(RUN) pip install -e '.[bench,plot]'
	$(RUN) pip install --no-deps scispacy
	touch $@
