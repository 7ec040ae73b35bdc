# Add to .gitlab-ci.yml.
dgx-lint:
  image: golang:1.26
  variables:
    GIT_DEPTH: 0 # A merge request is compared with its base.
  script:
    - go install github.com/dgx-lint/dgx-lint/cmd/dgx-lint@latest
    - git fetch origin "$CI_DEFAULT_BRANCH"
    - dgx-lint --since "${CI_MERGE_REQUEST_DIFF_BASE_SHA:-origin/$CI_DEFAULT_BRANCH}" --format text --format gitlab=code-quality.json --format junit=dgx-lint.xml --format html=dgx-lint.html
  artifacts:
    when: always
    paths: [dgx-lint.html]
    reports:
      codequality: code-quality.json
      junit: dgx-lint.xml
