version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - predeclared
    - revive
    - unconvert
    - unparam
    - wastedassign
  settings:
    errcheck:
      # Closing what was only read cannot lose anything; outputs check their own Close.
      exclude-functions:
        - (*os.File).Close
        - (io.ReadCloser).Close
        - os.RemoveAll
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
