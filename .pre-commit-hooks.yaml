- id: dgx-lint
  name: dgx-lint
  description: Report the locators that a commit breaks, and check the tests and maps that it changes.
  entry: dgx-lint check --changed
  language: golang
  require_serial: true

- id: dgx-lint-all
  name: dgx-lint (whole project)
  description: Check all tests and maps on every commit, which also catches a deleted page.
  entry: dgx-lint check
  language: golang
  pass_filenames: false
  always_run: true
