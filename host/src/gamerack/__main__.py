import gc
import sys


def main() -> int:
    # Importing makes many objects and no garbage, so collecting it only delays the first screen.
    gc.set_threshold(100_000)
    from gamerack.cli.options import choose_language
    from gamerack.language import settle_language

    settle_language(choose_language(sys.argv[1:]))
    from gamerack.cli import arguments

    return arguments.main()


if __name__ == "__main__":
    sys.exit(main())
