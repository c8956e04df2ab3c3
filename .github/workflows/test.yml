name: Tests

on:
  push:
  pull_request:
  schedule:
    # Monthly, so that a library's new release is noticed when nothing here has changed.
    - cron: "17 4 3 * *"

permissions:
  contents: read

jobs:
  pinned:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      # The README's command. The runner comes with Chrome, and its CI variable forbids skips.
      - run: python3 start.py test

  range:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { versions: lowest, python: "3.11" }
          - { versions: newest, python: "3.13" }
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python3 -m pip install uv
      - run: .ci/versions ${{ matrix.versions }}
