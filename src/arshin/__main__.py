"""`python -m arshin`, for installs whose scripts folder is not on PATH."""

from arshin.cli import main

if __name__ == "__main__":
    main(prog_name="arshin")
