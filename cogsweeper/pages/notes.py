"""The engine's notes, as someone reads them who has a page or a picture and no command line."""

from cogsweeper.errors import with_settings
from cogsweeper.rulebook.wording import Wording


def note_in_words(note: str, words: Wording) -> str:
    """The note with each option that it mentions named as a setting, in the language of `words`."""

    def setting(option: str) -> str:
        key = f"page.setting.{option}"
        name = words.say(key) if words.has(key) else option.replace("_", " ")
        return words.say("page.named_setting", name=name)

    return with_settings(note, setting)
