"""`--language`, for each command that words an answer."""

import argparse

from cogsweeper.api.languages import ENGLISH, Language, load_language


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        default=ENGLISH.code,
        metavar="CODE",
        help="the language of the answer: en (the default), zh, or a folder of your own sentences",
    )


def chosen_language(args: argparse.Namespace) -> Language:
    return load_language(getattr(args, "language", ENGLISH))
