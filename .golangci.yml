version: "2"
linters:
  default: standard
  enable: [errorlint, misspell, nilerr, unconvert, unparam]
  settings:
    errcheck:
      # Output to a terminal or a pipe: a reader that has gone is noticed by other means.
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
