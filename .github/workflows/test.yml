name: test

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pinned:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.14" }
          - { os: ubuntu-latest, python: "3.15" }
          - { os: macos-latest, python: "3.14" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # some tests start from the first release
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      - run: make test PYTHON=python

  windows:
    if: github.event_name != 'schedule'
    runs-on: windows-latest
    timeout-minutes: 60
    env:
      OMP_NUM_THREADS: 1
      OPENBLAS_NUM_THREADS: 1
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.15"
          cache: pip
      - run: python -m pip install --prefer-binary -r requirements.txt -e ".[dev]"
      - run: python -m pytest -q -n auto --dist loadfile
      - run: python -m pytest -q --nbval --nbval-current-env notebooks/*.ipynb notebooks/solutions/*.ipynb

  newest:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.x"
      - run: make .venv/.dev PYTHON=python
      - name: Upgrade every library, past the project's own upper bounds too
        run: sed -n 's/==.*//p' requirements.txt | xargs .venv/bin/python -m pip install --upgrade
      - run: make --keep-going test
