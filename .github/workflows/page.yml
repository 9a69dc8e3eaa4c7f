name: Page

# By default GitHub deploys a page only from the default branch, and a workflow that follows another runs there.
on:
  workflow_run:
    workflows: [Release]
    types: [completed]

permissions:
  actions: read
  pages: write
  id-token: write

jobs:
  page:
    if: github.event.workflow_run.conclusion == 'success' && github.event.workflow_run.event == 'push'
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v7
        with:
          pattern: dist-*
          merge-multiple: true
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - name: Unpack the page, and put the other files beside it
        run: |
          unzip -q omok-*-page.zip && rm omok-*-page.zip && mv omok-*-page site
          sha256sum omok* >site/downloads/SHA256SUMS
          mv omok* site/downloads/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
