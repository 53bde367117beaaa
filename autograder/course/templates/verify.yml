name: verify

on: [push, pull_request]

permissions:
  contents: read

env:
  # SET THIS to a copy of td-autograder that the runner can reach: a git URL (git+https://...),
  # or a path inside this repository. It is on no package registry, so never install it by name.
  AUTOGRADER_SOURCE: @SOURCE@

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install "${AUTOGRADER_SOURCE:?set it in .github/workflows/verify.yml}"
      - run: autograder verify --junit verify.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: verify
          path: verify.xml
