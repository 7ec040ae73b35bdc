# Copy to .github/workflows/playwright.yml.
name: Playwright
on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: npm ci && npx playwright install --with-deps chromium
      - id: tests
        run: npx playwright test --trace on

      - name: Annotate the locators
        if: ${{ !cancelled() && steps.tests.outcome != 'skipped' }}
        uses: dgx-lint/dgx-lint@main
        with:
          trace: test-results
          fail-on: error

      - if: github.ref == 'refs/heads/main'
        run: mv test-results green-traces
      - name: Keep the green traces
        if: github.ref == 'refs/heads/main'
        uses: actions/cache/save@v4
        with:
          path: green-traces
          key: green-traces-${{ github.run_id }}

      - id: green
        if: ${{ failure() && steps.tests.outcome == 'failure' }}
        uses: actions/cache/restore@v4
        with:
          path: green-traces
          key: green-traces-${{ github.run_id }}
          restore-keys: green-traces-
      - name: Propose the repairs
        if: ${{ failure() && steps.green.outputs.cache-matched-key != '' }}
        # The action has left the program there. It exits with 1 if something is left to review.
        run: |
          "$RUNNER_TEMP/dgx-lint/dgx-lint" heal --from green-traces --to test-results --write || [ $? = 1 ]
          { echo '````diff' && git diff && echo '````'; } >>"$GITHUB_STEP_SUMMARY"
