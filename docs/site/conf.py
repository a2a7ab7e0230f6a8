"""Sphinx settings. scripts/site/ gathers the pages and runs the build."""

project = html_title = "Regression course"
author = "the regression-course authors"
copyright = "2027, the regression-course authors. MIT licence"
extensions = ["myst_nb", "sphinx.ext.autodoc", "sphinx.ext.napoleon"]

nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the drawing code", "Hide the drawing code"
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 2
autodoc_typehints = "none"
napoleon_use_ivar = True

html_theme = "sphinx_book_theme"
html_static_path = ["_static"]
html_css_files = ["katex/katex.min.css", "course.css"]
html_js_files = [(f"{name}.js", {"defer": ""}) for name in ("reading", "questions", "sliders")]
html_copy_source = html_use_index = html_domain_indices = False
templates_path = ["_templates"]
html_theme_options = {
    "pygments_light_style": "a11y-high-contrast-light",
    "pygments_dark_style": "a11y-high-contrast-dark",
    "navbar_persistent": [],  # or the menu is bound to a hidden twin of its button
    "max_navbar_depth": 1,
    "use_download_button": False,
}
