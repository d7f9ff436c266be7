# A version tag makes a draft release. A manual run builds the same files and keeps them as an artifact.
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
        # Each target is named as VS Code names the platform.
        include:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: win32-x64, runner: windows-2025 }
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
          name: program-${{ matrix.target }}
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
          pattern: program-*
          path: ${{ runner.temp }}/programs
      - run: ./x build wasm plugin demo
      - name: Package each platform's program and VSIX
        env:
          DEMUR_IMAGES_URL: ${{ github.server_url }}/${{ github.repository }}/raw/${{ github.sha }}/docs/images
        run: |
          mkdir release
          for folder in "$RUNNER_TEMP"/programs/program-*; do
            target=${folder##*/program-}
            program=$(echo "$folder"/demur*)
            # Artifacts lose their file modes.
            chmod +x "$program"
            DEMUR_VSIX_TARGET=$target DEMUR_VSIX_BINARY=$program ./x build extension
            cp LICENSE-* "$folder"
            case $target in
              win32-*) zip --junk-paths "release/demur-$target.zip" "$folder"/* ;;
              *) tar --create --gzip --file "release/demur-$target.tar.gz" --directory "$folder" demur LICENSE-* ;;
            esac
          done
      - name: Add the portable files and the checksums
        run: |
          cp dist/*.vsix dist/demur-extism.wasm dist/demur-wasm.tgz release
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
