"""Settings for Sphinx. Build the manual with `sphinx-build -W docs build/manual`."""

import sys
from pathlib import Path

import cogsweeper

sys.path.insert(0, str(Path(__file__).parent))

project = "Cogsweeper"
release = cogsweeper.__version__
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinxarg.ext", "from_the_code"]

# Pages link to each other's headings as they do on GitHub.
myst_heading_anchors = 3
# Docstrings and help texts put code between single backticks, and "--" starts an option.
default_role = "literal"
smartquotes = False
highlight_language = "text"

autodoc_typehints = "none"
autodoc_member_order = "bysource"
autoclass_content = "both"
autodoc_inherit_docstrings = False

html_theme = "furo"
html_title = f"Cogsweeper {release}"
html_favicon = "../cogsweeper/app/static/icon.svg"
html_static_path = ["manual.css"]
html_css_files = ["manual.css"]
html_show_copyright = False
html_use_index = False
html_copy_source = False
