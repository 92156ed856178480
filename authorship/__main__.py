"""`python -m authorship` is the `authorship` command."""

from authorship.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
