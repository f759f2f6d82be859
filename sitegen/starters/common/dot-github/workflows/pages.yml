# Publishes the site on GitHub Pages. In the repository's settings, once:
#   Pages > Source: GitHub Actions
#   Secrets and variables > Actions > Variables: SITEGEN_URL, the git address that you installed sitegen from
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
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install sitegen
        env:
          SITEGEN_URL: ${{ vars.SITEGEN_URL }}
        run: pip install "sitegen-games[search] @ git+${SITEGEN_URL:?Set the repository variable SITEGEN_URL}"
      - id: pages
        uses: actions/configure-pages@v5
      # The cache says which files of the last output are still good, so both are kept.
      - uses: actions/cache@v4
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
      - uses: actions/upload-pages-artifact@v3
        with:
          path: output

  deploy:
    needs: build
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
