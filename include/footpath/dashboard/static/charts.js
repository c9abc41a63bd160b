// Hands each figure to Plotly in the theme's colours.
{
  const resolve = (colour) => {
    const probe = document.head.appendChild(document.createElement("span"));
    probe.style.color = colour;
    const resolved = getComputedStyle(probe).color;
    probe.remove();
    return resolved;
  };

  const inTheme = (key, value) => {
    if (!key.endsWith("color")) return value;
    return Array.isArray(value) ? value.map(resolve) : resolve(value);
  };

  // Plotly's own labels cannot wrap or take the keyboard's focus, so ours are laid over it.
  const placeLabels = (sankey) => {
    const labels = sankey.querySelectorAll("li");
    const origin = sankey.getBoundingClientRect();
    const backward = sankey.parentElement.matches(".previous");
    for (const node of sankey.querySelectorAll(".sankey-node")) {
      const box = node.querySelector(".node-rect").getBoundingClientRect();
      const { style } = labels[node.__data__.node.pointNumber];
      style.left = `${(backward ? box.left : box.right) - origin.left}px`;
      style.top = `${box.top + box.height / 2 - origin.top}px`;
    }
    if (backward) sankey.parentElement.scrollLeft = origin.width;
  };

  const draw = async (chart) => {
    const { data, layout } = JSON.parse(chart.dataset.figure, inTheme);
    const [ink, muted, card, line] = ["ink", "muted", "card", "line"].map((name) => resolve(`var(--${name})`));
    const family = getComputedStyle(chart).fontFamily;
    const sankey = chart.closest(".sankey");
    const boxes = chart.previousElementSibling?.querySelectorAll("input") ?? [];
    for (const trace of data) trace.visible = boxes[trace.meta]?.checked ?? true;
    if (layout.xaxis && chart.clientWidth < 440) layout.xaxis.dtick *= 2;
    Object.assign(layout, {
      width: chart.clientWidth,
      height: chart.clientHeight,
      font: { family, color: muted },
      hoverlabel: { bgcolor: card, bordercolor: line, font: { family, color: ink }, namelength: 50 },
      paper_bgcolor: card,
      plot_bgcolor: card,
      showlegend: false,
    });
    await Plotly.newPlot(chart, data, layout, { displayModeBar: false, staticPlot: Boolean(sankey) });
    if (sankey) placeLabels(sankey);
    chart.dataset.drawn = "";
  };

  // It reports a chart when first observed, and whenever its size changes.
  const sizes = new ResizeObserver((changes) => changes.forEach(({ target }) => draw(target)));
  const drawAll = () => {
    sizes.disconnect();
    for (const chart of document.querySelectorAll(".chart")) sizes.observe(chart);
  };
  addEventListener("change", ({ target }) => {
    if (target.matches(".legend input")) draw(target.closest(".legend").nextElementSibling);
  });
  addEventListener("DOMContentLoaded", () => {
    drawAll();
    addEventListener("themechange", drawAll);
    addEventListener("pagechange", drawAll);
  });
}
