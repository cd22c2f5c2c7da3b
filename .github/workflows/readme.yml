# The README's two commands, each alone in a fresh clone, as a student would type them.
name: README

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  command:
    name: ${{ matrix.command }} · ${{ matrix.os }} · Node ${{ matrix.node }}
    strategy:
      fail-fast: false
      matrix:
        command: [npm start, npm it]
        os: [windows-latest, macos-latest, ubuntu-latest]
        node: [20.19.0, latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
      - run: ${{ matrix.command }}
