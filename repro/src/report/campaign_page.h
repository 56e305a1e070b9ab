#pragma once

#include <string_view>

namespace scifuzz::repro {

inline constexpr std::string_view campaign_style = R"css(
svg { width: 35rem; max-width: 100%; font-size: 12px } text { fill: currentColor }
h3 { font-size: 1rem; margin: 1.2rem 0 .2rem } summary { cursor: pointer; overflow-wrap: anywhere }
pre { background: #8881; padding: .7rem; overflow-x: auto; font-size: 13px }
small { opacity: .7; white-space: nowrap } details { margin-left: 1rem }
tbody { border-top: 1px solid #8884 } .bug { cursor: pointer; overflow-wrap: anywhere } .bug:hover { background: #8882 }
button { all: unset; cursor: pointer } button:focus-visible { outline: 2px solid }
[aria-sort=ascending]::after { content: " \25b2" } [aria-sort=descending]::after { content: " \25bc" }
input { font: inherit; padding: .3rem; width: 24rem; max-width: 90% }
)css";

// Without the script, every bug is shown open.
inline constexpr std::string_view campaign_script = R"html(<script>
const bugs = [...document.querySelectorAll("tbody")];
for (const bug of bugs) {
  const [row, details] = bug.rows;
  row.onclick = () => {
    details.hidden = !details.hidden;
    row.querySelector("button").ariaExpanded = !details.hidden;
  };
  row.onclick();
}
document.querySelector("input")?.addEventListener("input", ({target}) => {
  const words = target.value.toLowerCase().split(/\s+/);
  for (const bug of bugs) {
    const text = bug.textContent.toLowerCase();
    bug.hidden = !words.every(word => text.includes(word));
  }
  document.querySelector("output").value = `${bugs.filter(bug => !bug.hidden).length} shown`;
});
const headings = [...document.querySelectorAll("th")];
headings.forEach((heading, column) => heading.onclick = () => {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const text = bug => bug.rows[0].cells[column].textContent;
  const order = (a, b) => sign * text(a).localeCompare(text(b), "en", {numeric: true});
  heading.closest("table").append(...[...bugs].sort(order));
});
</script>
)html";

}  // namespace scifuzz::repro
