name: Release
on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-go@v6
        with:
          # go.mod names the oldest Go that builds the project; a release gets the newest fixes.
          go-version: stable
          check-latest: true
      - uses: goreleaser/goreleaser-action@v6
        with:
          version: "~> v2"
          args: release --clean
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}

  packages:
    needs: release
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          check-latest: true
      - run: scripts/test-packages
      - run: scripts/package dist --version "$GITHUB_REF_NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: npm
          path: dist/*.tgz
      - uses: actions/upload-artifact@v4
        with:
          name: wheels
          path: dist/*.whl

  npm:
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: npm
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: |
          npm config set "$(npm config get registry | cut -d : -f 2-):_authToken" "$NPM_TOKEN"
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      # The binaries go first, so that nobody installs a launcher without its binary.
      - run: |
          version=${GITHUB_REF_NAME#v}
          for file in ./dgx-lint-*-"$version".tgz "./dgx-lint-$version.tgz"; do
            name=$(tar -xOf "$file" package/package.json | jq -r .name)
            # A job that is run again skips what it has published.
            npm view "$name@$version" version 2>/dev/null | grep -q . && continue
            npm publish "$file" --access public --provenance --tag "$CHANNEL"
          done
        env:
          CHANNEL: ${{ contains(github.ref_name, '-') && 'next' || 'latest' }}

  pypi:
    needs: packages
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: wheels
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          skip-existing: true
