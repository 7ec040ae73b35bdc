# Copy to .github/workflows/selectors.yml.
name: Selectors
on:
  push:
    branches: [main]
  pull_request:

permissions:
  actions: read # The upload needs it in a private repository.
  contents: read
  security-events: write

jobs:
  dgx-lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: dgx-lint/dgx-lint@main
        with:
          sarif-file: dgx-lint.sarif
      - if: ${{ !cancelled() && hashFiles('dgx-lint.sarif') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: dgx-lint.sarif
          category: dgx-lint
