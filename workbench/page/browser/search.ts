import { byId } from "./dom.js";

const folded = (text: string): string => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function startSearch(): void {
  const search = byId<HTMLInputElement>("search");
  const action = byId<HTMLSelectElement>("action");
  const rules = Array.from(document.querySelectorAll<HTMLDetailsElement>(".rule"), (entry) => ({
    entry,
    text: folded(`${entry.dataset.category} ${entry.textContent}`),
  }));

  function filter(): void {
    const words = folded(search.value).split(/\s+/);
    for (const { entry, text } of rules) {
      entry.hidden = !["", entry.dataset.action].includes(action.value) || !words.every((word) => text.includes(word));
    }
    for (const group of document.querySelectorAll<HTMLElement>(".group")) {
      group.hidden = group.querySelector(".rule:not([hidden])") === null;
    }
    const shown = rules.filter(({ entry }) => !entry.hidden).length;
    byId("count").textContent = shown === rules.length ? String(shown) : `${shown} of ${rules.length}`;
    byId("no-rules").hidden = shown > 0;
  }

  function reveal(hash: string): void {
    const entry = rules.find(({ entry }) => `#${entry.id}` === hash)?.entry;
    if (entry === undefined) return;
    if (entry.hidden) {
      search.value = "";
      action.value = "";
      filter();
    }
    entry.open = true;
    entry.scrollIntoView();
    entry.querySelector("summary")?.focus();
  }

  search.addEventListener("input", filter);
  action.addEventListener("change", filter);
  addEventListener("hashchange", () => reveal(location.hash));
  // A second click on the same link changes no hash.
  addEventListener("click", ({ target }) => target instanceof HTMLAnchorElement && reveal(target.hash));
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || (event.target as Element).matches("input, textarea")) return;
    event.preventDefault();
    search.focus();
  });
  filter();
  reveal(location.hash);
}
