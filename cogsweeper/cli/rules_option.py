"""`--rules`, apart from the options in `inputs.py` so that a command which reads no board loads no reader."""

import argparse


def add_rules_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--rules", action="append", default=[], metavar="NAME_OR_FILE", help="a variant or rule file; may be repeated"
    )
