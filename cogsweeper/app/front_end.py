"""The page and its files, which a server sends and a static site holds."""

from importlib.resources import files
from typing import TYPE_CHECKING, Literal

from cogsweeper import limits
from cogsweeper.api.games import LEVELS
from cogsweeper.api.languages import built_in_wordings, sentences_under
from cogsweeper.api.rule_choices import built_in_variants
from cogsweeper.app.parts import PARTS
from cogsweeper.app.rendering import render
from cogsweeper.pages.rendering import PAGE_STYLES

if TYPE_CHECKING:
    from cogsweeper.rulebook.wording import Wording

Transport = Literal["server", "workers"]
"""The name of the script that carries requests."""
POLICY = (
    "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
HOME = "index.html"
_KEYS_FOR_SCRIPTS = ("app.", "list.comma", "noun.game", "sentence.space")
_PLURAL_FORMS_LISTED = 200  # Past 100, every language's plural forms repeat with each hundred.


def app_files(transport: Transport, policy: str | None = None) -> dict[str, bytes]:
    """Every file of the app, by its path: `HOME`, which is English, the same page in each language, and all they load.

    `policy` is written into the page, for a host that sends no headers of ours.
    """
    static = _static_files()
    for words in built_in_wordings():
        static[f"page.{words.language.code}.html"] = page_in(words, transport, policy).encode()
    by_path = {f"static/{name}": content for name, content in sorted(static.items())}
    return {HOME: static["page.en.html"], **by_path}


def _static_files() -> dict[str, bytes]:
    """The scripts, styles and icon of the app and of the pages that it shows, by name."""
    folders = [files(package) / "static" for package in ("cogsweeper.pages", "cogsweeper.app")]
    return {entry.name: entry.read_bytes() for folder in folders for entry in folder.iterdir()}


def page_in(words: "Wording", transport: Transport, policy: str | None = None) -> str:
    """The page in one language. Its elements are the same in all, which is how `relabel.js` can switch between them."""
    values: dict[str, object] = {
        "transport": transport,
        "policy": policy,
        "scripts": sorted(name for name in _static_files() if name.endswith(".js") and name != "page.js"),
        "styles": [*PAGE_STYLES, "app", *(part.name for part in PARTS)],
        "parts": PARTS,
        "limits": limits,
        "levels": LEVELS,
        "variants": built_in_variants(words),
        "languages": [each.language for each in built_in_wordings()],
        "script_sentences": sentences_under(_KEYS_FOR_SCRIPTS, words.language),
        "plural_forms": [words.language.plural_form(count) for count in range(_PLURAL_FORMS_LISTED)],
    }
    for part in PARTS:
        for module in part.modules:
            if hasattr(module, "page_values"):
                values |= module.page_values(words)
    return render("app.html", words, **values)
