# Unpack the embed into docs/raftlens first: see ../../embedding.md.
site_name: raftlens in MkDocs
# Instant navigation follows only the links that are under this address.
site_url: !ENV [SITE_URL, "http://127.0.0.1:8000/"]
nav:
  - index.md
  - guide/lesson.md
  - guide/figure.md
  - guide/twins.md

theme:
  name: material
  font: false
  features: [navigation.instant]
  palette:
    - scheme: default
      toggle: { icon: material/weather-night, name: Switch to dark mode }
    - scheme: slate
      toggle: { icon: material/weather-sunny, name: Switch to light mode }

# The rest is what raftlens needs.
extra_javascript:
  - path: raftlens/fences.js
    type: module
markdown_extensions:
  - pymdownx.superfences:
      custom_fences:
        - name: raft
          class: language-raft
          format: !!python/name:pymdownx.superfences.fence_code_format
