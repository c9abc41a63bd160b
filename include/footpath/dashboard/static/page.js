// The theme and the menus.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = (dark) => {
    root.className = dark ? "dark" : "light";
    dispatchEvent(new Event("themechange"));
  };

  // Inside Airflow's frame the theme is Airflow's; elsewhere the reader's choice, or the system's.
  const airflow = frameElement?.ownerDocument.documentElement;
  const followTheme = () => {
    const chosen = airflow?.className ?? sessionStorage.getItem("footpath-theme");
    setTheme(chosen ? chosen.includes("dark") : system.matches);
  };
  followTheme();
  system.addEventListener("change", followTheme);
  if (airflow) {
    root.dataset.framed = "";
    new MutationObserver(followTheme).observe(airflow, { attributeFilter: ["class"] });
  }

  const openMenus = () => document.querySelectorAll(".menu[open]");
  addEventListener("click", ({ target }) => {
    for (const menu of openMenus()) menu.open = menu.contains(target);
    if (target.closest("#theme")) {
      sessionStorage.setItem("footpath-theme", root.className === "dark" ? "light" : "dark");
      followTheme();
    }
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    for (const menu of openMenus()) {
      menu.open = false;
      menu.querySelector("summary").focus();
    }
  });
}
