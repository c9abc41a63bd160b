// Lists the suggested links where the script's tag stands. The tab alone remembers the visit.
(async (script) => {
  const seen = JSON.parse(sessionStorage.footpath ?? "[]").slice(-19);
  seen.push((location.pathname + location.search).slice(0, 300));
  sessionStorage.footpath = JSON.stringify(seen);
  const query = new URLSearchParams(seen.map((page) => ["page", page]));
  const answer = await fetch(new URL(`links?${query}`, script.src), { credentials: "omit" });
  const list = Object.assign(document.createElement("ul"), { className: "footpath-links" });
  for (const { url } of (await answer.json()).links) {
    const link = Object.assign(document.createElement("a"), { href: url, textContent: url });
    list.appendChild(document.createElement("li")).append(link);
  }
  script.after(list);
})(document.currentScript);
