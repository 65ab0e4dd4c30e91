name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  end-to-end:
    strategy:
      fail-fast: false
      matrix:
        # Temurin has JDK 8, which EvoSuite's tests need, only for Intel Macs.
        os: [ubuntu-24.04, macos-15-intel, windows-2022]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: |
            8
            25
      - uses: gradle/actions/setup-gradle@v4
        with:
          gradle-version: 9.3.1
          cache-disabled: true
      - name: Name the tools, so that the tests fetch none
        shell: pwsh
        run: |
          "JAVA_HOME_8=$env:JAVA_HOME_8_X64" >> $env:GITHUB_ENV
          "GRADLE_HOME_9_3_1=$((Get-Command gradle).Source | Split-Path | Split-Path)" >> $env:GITHUB_ENV
      - run: rustup update stable
      - run: cargo test --locked --no-fail-fast --test e2e
