- id: dgx-lint
  name: dgx-lint
  description: Check the selector maps that a changed map, page or configuration bears on.
  entry: dgx-lint check --changed
  language: golang
  files: (?i)\.(json|x?html?|xht|mhtml|mht|css)$|_files/
  require_serial: true

- id: dgx-lint-all
  name: dgx-lint (whole project)
  description: Check every selector map on every commit, which also catches a deleted page.
  entry: dgx-lint check
  language: golang
  pass_filenames: false
  always_run: true
