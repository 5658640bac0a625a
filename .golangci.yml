version: "2"
run:
  tests: true
linters:
  default: standard
  enable:
    - bodyclose
    - errorlint
    - gocognit
    - gocritic
    - misspell
    - nilerr
    - noctx
    - revive
    - rowserrcheck
    - sqlclosecheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 30
    misspell:
      ignore-rules: [profesor, spanisch] # Spanish and German, in tests
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Each role's methods are those of the Role interface, which says once what they do.
      - path: internal/role/(guest|host|league|seat|self)\.go$
        linters: [revive]
        text: exported method
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
