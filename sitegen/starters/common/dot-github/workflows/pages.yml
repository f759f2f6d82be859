# Publishes the site on GitHub Pages. In the repository's settings, once:
#   Pages > Source: GitHub Actions
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - name: Install sitegen
        env:
          # Between the quotes: sitegen's git address. A repository variable SITEGEN_URL takes its place.
          SITEGEN_URL: ${{ vars.SITEGEN_URL || '@SITEGEN_URL@' }}
        run: pip install "sitegen-games[search] @ git+${SITEGEN_URL:?Put the git address of sitegen in pages.yml}"
      - id: pages
        uses: actions/configure-pages@v6
      # The cache says which files of the last output are still good, so both are kept.
      - uses: actions/cache@v6
        with:
          path: |
            .sitegen-cache/
            output/
          key: sitegen-${{ github.sha }}
          restore-keys: sitegen-
      - name: Build
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
        run: sitegen build --base-url "$BASE_URL"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
          include-hidden-files: true # such as .well-known

  deploy:
    needs: build
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
