PYTHON ?= $(shell command -v python$$(cat .python-version) || echo python3)
IS_RECENT := -c 'import sys; sys.exit(sys.version_info < (3, 14))'
BIN := .venv/bin
# One BLAS thread per process: the test workers already fill the cores.
ONE_THREAD := OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1
INSTALL := $(BIN)/python -m pip install -q --prefer-binary -r requirements.txt
PYTEST := $(ONE_THREAD) $(BIN)/python -m pytest -q -n auto --maxprocesses 4
NBVAL := --nbval --nbval-current-env --nbval-cell-timeout 120 --dist loadscope \
	-p regression_course.grading.sockets

.PHONY: lab grade test lint unit nbval notebooks diffs truth site browser bench

lab: .venv/.course
	$(BIN)/regression-course start work

grade: .venv/.course
	$(BIN)/regression-course grade work

test: lint unit nbval

lint: .venv/.dev diffs
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

unit: .venv/.dev
	$(PYTEST) --dist loadfile

nbval: .venv/.dev
	$(PYTEST) $(NBVAL) notebooks/*.ipynb notebooks/solutions/*.ipynb

# Some of them only: make notebooks ONLY="03 04"
notebooks: .venv/.dev diffs
	$(ONE_THREAD) $(BIN)/python -m scripts.refresh $(ONLY)

# Has `git diff` show this clone's notebooks as text.
diffs:
	@test ! -e .git || git config diff.notebook.textconv "$(PYTHON) scripts/as_text.py"

# Some claims only: make truth ONLY=noise
truth: .venv/.dev .venv/.truth
	$(ONE_THREAD) $(BIN)/python -m pytest -q -s -m truth -k "$(ONLY)"

site: .venv/.site build/node_modules
	$(ONE_THREAD) $(BIN)/python -m scripts.site

# Some parts only: make bench ONLY="fitting grading"
bench: .venv/.dev .venv/.bench .venv/.browser site
	PATH="$(CURDIR)/$(BIN):$$PATH" $(ONE_THREAD) python -m benchmarks $(ONLY)

build/node_modules: Makefile
	npm install --silent --prefix build --no-save katex@0.19.16 purgecss@9.1.0 axe-core@4.14.2
	@touch $@

browser: .venv/.dev .venv/.browser site
	$(BIN)/python -m pytest -q -m browser tests/browser

.venv/.course: requirements.txt pyproject.toml
	@$(PYTHON) $(IS_RECENT) || { echo "The course needs Python 3.14 or newer. Install it," \
		"or say where it is: make lab PYTHON=/path/to/python"; exit 1; }
	@$(BIN)/python $(IS_RECENT) 2>/dev/null || $(PYTHON) -m venv --clear .venv
	@echo "Installing the course. The first time, this takes a minute or two."
	$(INSTALL) -e .
	@touch $@

# Each of these is an extra in pyproject.toml.
$(addprefix .venv/.,dev bench browser site truth): .venv/.%: .venv/.course
	$(INSTALL) -e ".[$*]"
	@touch $@
