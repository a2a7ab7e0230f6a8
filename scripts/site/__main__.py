"""Usage: python -m scripts.site"""

import shutil
import sys

from sphinx.cmd.build import build_main

from scripts.site import BUILD, ROOT, frames, links, maths, questions, running, search, staging
from scripts.site.pages import let_figures_enlarge, read_pages, slim, trim_styles

SOURCE, HTML, SITE = BUILD / "source", BUILD / "html", ROOT / "site"


def main() -> int:
    for folder in SOURCE, HTML:
        shutil.rmtree(folder, ignore_errors=True)
    staging.stage(SOURCE)
    options = ["-q", "--fail-on-warning", "--doctree-dir", str(SOURCE / ".doctrees")]
    # myst-nb leaves working files beside the output folder, so that is inside build/.
    if status := build_main([*options, str(SOURCE), str(HTML)]):
        print("Mend the warnings above. site/ is as it was.")
        return status

    pages = read_pages(HTML)
    terms = links.glossary_terms(pages)
    search.write_index(pages, terms, HTML / "pagefind")
    for page in pages.values():
        questions.add_choices(page)
        questions.add_predictions(page)
        let_figures_enlarge(page)
        slim(page)
    links.add_links(pages, terms)
    frames.add_sliders(pages, HTML / "frames")
    running.add_ways_to_run(pages, HTML)
    maths.typeset(pages, HTML / "_static" / "katex")
    for page in pages.values():
        (HTML / page.path).write_text(str(page.soup), encoding="utf-8")

    for pattern in "_images/*.png", "_static/**/*.map", "_static/scripts/fontawesome*":
        for unused in HTML.glob(pattern):
            unused.unlink()
    trim_styles(HTML)
    shutil.rmtree(SITE, ignore_errors=True)
    shutil.move(HTML, SITE)
    print("To read it: python3 -m http.server --bind 127.0.0.1 --directory site")
    return 0


if __name__ == "__main__":
    sys.exit(main())
