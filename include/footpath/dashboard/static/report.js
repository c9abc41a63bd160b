// The file holds every page as a template; the address's fragment says which is shown.
{
  const pages = new Map([...document.querySelectorAll("template")].map((page) => [page.dataset.address, page]));
  const main = document.querySelector("main");

  const showPage = () => {
    const address = [location.hash, location.hash.split("?")[0], "#overview"].find((each) => pages.has(each));
    for (const chart of main.querySelectorAll(".chart")) Plotly.purge(chart);
    main.replaceChildren(pages.get(address).content.cloneNode(true));
    for (const link of document.querySelectorAll("nav a")) {
      link.ariaCurrent = link.hash === address.split("?")[0] ? "page" : null;
    }
    dispatchEvent(new Event("pagechange"));
  };

  showPage();
  addEventListener("hashchange", () => {
    showPage();
    main.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
}
