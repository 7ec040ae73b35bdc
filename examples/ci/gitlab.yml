# Add to .gitlab-ci.yml.
dgx-lint:
  image: golang:1.26
  script:
    - go install github.com/dgx-lint/dgx-lint/cmd/dgx-lint@latest
    - dgx-lint --format text --format gitlab=code-quality.json --format junit=dgx-lint.xml --format html=dgx-lint.html
  artifacts:
    when: always
    paths: [dgx-lint.html]
    reports:
      codequality: code-quality.json
      junit: dgx-lint.xml
