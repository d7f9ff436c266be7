# A version tag makes a draft release, and publishes to each registry whose credentials are set (docs/installing.md).
# A manual run builds the same files and keeps them as an artifact.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        # Each target is named as Node and VS Code name the platform.
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: win32-x64, runner: windows-2025 }
          - { target: win32-arm64, runner: windows-11-arm }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: node tools/main.mjs build cli
      - name: Allow the namespace in which the test hides the build
        if: runner.os == 'Linux'
        run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
      - name: Smoke-test the hook
        run: node --test tests/packaging/program.test.mjs
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: dist/demur*
          if-no-files-found: error

  assemble:
    needs: program
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/download-artifact@v8
        with:
          pattern: "*-*64"
          path: ${{ runner.temp }}/programs
      - run: rustup target add wasm32-unknown-unknown
      - name: Build the portable files, and each platform's npm package and VSIX
        env:
          DEMUR_PROGRAMS: ${{ runner.temp }}/programs
          DEMUR_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
          DEMUR_IMAGES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.sha }}/docs/images
        run: ./x build
      - name: Archive each platform's program
        run: |
          mkdir release
          for folder in "$RUNNER_TEMP"/programs/*; do
            target=${folder##*/}
            # Artifacts lose their file modes.
            chmod +x "$folder"/demur*
            cp LICENSE-* "$folder"
            case $target in
              win32-*) zip --junk-paths "release/demur-$target.zip" "$folder"/* ;;
              *) tar --create --gzip --file "release/demur-$target.tar.gz" --directory "$folder" demur LICENSE-* ;;
            esac
          done
      - name: Add the packages and the checksums
        run: |
          cp dist/*.vsix dist/npm/*.tgz dist/demur-extism.wasm dist/demur-wasm.tgz release
          tar --create --gzip --file release/demur-demo.tar.gz --directory dist demo
          cd release
          sha256sum -- * > "$RUNNER_TEMP/SHA256SUMS"
          sha256sum demur-extism.wasm > demur-extism.wasm.sha256
          mv "$RUNNER_TEMP/SHA256SUMS" .
      - name: Check that the tag names this version
        if: github.ref_type == 'tag'
        run: test "$(dist/demur --version)" = "demur ${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: release
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: assemble
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
          path: release
      - env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" release/* --draft --verify-tag --generate-notes

  publish:
    needs: draft
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    # It holds the credentials, and can be set to wait for a person's approval.
    environment: publish
    permissions:
      id-token: write
    env:
      HAS_OVSX_PAT: ${{ secrets.OVSX_PAT != '' }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - uses: actions/setup-node@v5
        with:
          # Its npm can sign in with the job's own identity, so there is no token to keep.
          node-version: 24
          package-manager-cache: false
      - name: Publish to npm
        if: vars.PUBLISH_TO_NPM == 'true'
        run: |
          version=${GITHUB_REF_NAME#v}
          # The package that depends on the platforms' comes after them. A second run skips what the first published.
          for file in demur-*-"$version".tgz "demur-$version.tgz" demur-wasm.tgz; do
            name=$(tar --extract --to-stdout --file "$file" package/package.json | jq --raw-output .name)
            [ "$(npm view "$name@$version" version)" = "$version" ] || npm publish "./$file"
          done
      - if: vars.AZURE_CLIENT_ID != ''
        uses: azure/login@v3
        with:
          client-id: ${{ vars.AZURE_CLIENT_ID }}
          tenant-id: ${{ vars.AZURE_TENANT_ID }}
          allow-no-subscriptions: true
      - name: Publish to the Marketplace
        if: vars.AZURE_CLIENT_ID != ''
        run: npx --yes @vscode/vsce@3.9.2 publish --azure-credential --skip-duplicate --packagePath ./*.vsix
      - name: Publish to Open VSX
        if: env.HAS_OVSX_PAT == 'true'
        env:
          OVSX_PAT: ${{ secrets.OVSX_PAT }}
        run: npx --yes ovsx@1.3.0 publish --skip-duplicate --packagePath ./*.vsix
