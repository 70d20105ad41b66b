# Copy to .github/workflows/. The campaign's folder passes from night to night through the Actions cache.
name: Nightly fuzzing

on:
  schedule:
    - cron: "17 22 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Two runs at once would each start from the same folder, and one's findings would be lost.
concurrency: nightly-fuzzing

jobs:
  fuzz:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 350
    steps:
      - name: Install what the other steps need
        run: apt-get update && apt-get install -y --no-install-recommends ca-certificates git make

      - uses: actions/checkout@v4

      - uses: actions/cache/restore@v4
        with:
          path: nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: nightly-

      # A hosted job may last six hours.
      - name: Fuzz
        run: make nightly HOURS=5

      # The rest also runs when the night fails, which is when it matters.
      - uses: actions/cache/save@v4
        if: always()
        with:
          path: nightly
          key: nightly-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary
        if: always()
        run: cat nightly/summary.md >>"$GITHUB_STEP_SUMMARY"

      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: nightly
          path: |
            nightly/index.html
            nightly/junit.xml
            nightly/summary.md
            nightly/findings
