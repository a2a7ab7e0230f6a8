// The search page. A glossary term leads with the section that explains it, and Pagefind finds the rest.
const PER_PAGE = 8;
const field = document.querySelector(".bd-search-container input[name=q]");
const [report, list, more] = ["search-status", "found", "more"].map((id) => document.getElementById(id));
const within = (path) => new URL(path, location.href).href;
const bare = (words) => words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "").replace(/s$/, "");

const ready = (async () => {
  const pagefind = await import(within("pagefind/pagefind.js"));
  return [pagefind, await (await fetch("pagefind/terms.json")).json()];
})();

function entry({ url, title, place, text, excerpt }) {
  const [item, link, where, about] = ["li", "a", "small", "p"].map((name) => document.createElement(name));
  Object.assign(link, { href: url, textContent: title });
  where.textContent = place ?? "";
  if (excerpt) about.innerHTML = excerpt; // Pagefind escapes it, and adds <mark>
  else about.textContent = text;
  item.append(link, where, about);
  return item;
}

async function search() {
  const query = field.value.trim();
  const [pagefind, terms] = await ready;
  const find = async (words) => (words ? (await pagefind.search(words)).results : []);
  const termsCalled = (...phrases) =>
    terms.filter((term) => term.names.some((name) => phrases.map(bare).includes(bare(name))));

  let defined = termsCalled(query);
  let results = await find(defined[0]?.spelling ?? query);
  if (!results.length) {
    // No section has every word, as in "dummy variable". Is one of them a term?
    defined = termsCalled(...query.split(/\s+/));
    results = await find(defined[0]?.spelling);
  }
  const waiting = [...results];

  async function nextPage() {
    const records = await Promise.all(waiting.splice(0, PER_PAGE).map((result) => result.data()));
    return records
      .map(({ raw_url, meta, excerpt }) => ({ ...meta, url: raw_url, excerpt }))
      .filter(({ url }) => !defined.some((term) => term.url === url))
      .map(entry);
  }

  const first = await nextPage();
  if (query !== field.value.trim()) return; // more has been typed since
  list.replaceChildren(...defined.map(entry), ...first);
  report.textContent = query && !list.children.length ? `Nothing was found for “${query}”.` : "";
  more.hidden = !waiting.length;
  more.onclick = async () => {
    list.append(...(await nextPage()));
    more.hidden = !waiting.length;
  };
  history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
}

function searchOrSayWhyNot() {
  search().catch(() => {
    report.textContent =
      location.protocol === "file:"
        ? "Search needs a server. In this site's folder, run: python3 -m http.server --bind 127.0.0.1"
        : "The index could not be loaded. Check your connection, and reload.";
  });
}

field.value = new URLSearchParams(location.search).get("q") ?? "";
field.addEventListener("input", searchOrSayWhyNot);
field.focus();
searchOrSayWhyNot();
