- id: dgx-lint
  name: dgx-lint
  description: Check the maps and test code that a changed file bears on.
  entry: dgx-lint check --changed
  language: golang
  require_serial: true

- id: dgx-lint-all
  name: dgx-lint (whole project)
  description: Check every selector map on every commit, which also catches a deleted page.
  entry: dgx-lint check
  language: golang
  pass_filenames: false
  always_run: true
