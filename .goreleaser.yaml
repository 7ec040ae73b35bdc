version: 2
project_name: dgx-lint

builds:
  - main: ./cmd/dgx-lint
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.release={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  # No version in the name, so that releases/latest/download/NAME is a stable address.
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE*
      - README*
      - src: schema/*.schema.json
        strip_parent: true
        dst: schemas

checksum:
  name_template: checksums.txt

release:
  github:
    owner: dgx-lint
    name: dgx-lint
