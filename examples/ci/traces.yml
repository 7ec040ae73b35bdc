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
        # The action has left the program there. Traces hold cookies and passwords, so only their redacted pages are kept.
        run: '"$RUNNER_TEMP/dgx-lint/dgx-lint" snapshot --trace test-results -o green-pages'
      - name: Keep the green pages
        if: github.ref == 'refs/heads/main'
        uses: actions/cache/save@v4
        with:
          path: green-pages
          key: green-pages-${{ github.run_id }}

      - id: green
        if: ${{ failure() && steps.tests.outcome == 'failure' }}
        uses: actions/cache/restore@v4
        with:
          path: green-pages
          key: green-pages-${{ github.run_id }}
          restore-keys: green-pages-
      - name: Propose the repairs
        if: ${{ failure() && steps.green.outputs.cache-matched-key != '' }}
        # It exits with 1 if something is left to review.
        run: |
          "$RUNNER_TEMP/dgx-lint/dgx-lint" heal --from green-pages --to test-results --write || [ $? = 1 ]
          { echo '````diff' && git diff && echo '````'; } >>"$GITHUB_STEP_SUMMARY"
