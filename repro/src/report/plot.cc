#include "report/plot.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/text.h"
#include "report/markup.h"

namespace scifuzz::repro {
namespace {

constexpr double left = 56;
constexpr double right = 410;
constexpr double top = 36;
constexpr double bottom = 236;

// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#777"};

// 1, 2 or 5 times a power of ten, for about five ticks.
double tick_step(double largest) {
  const double rough = std::max(largest / 5, 1.0);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  return power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
}

std::string label(double x, double y, std::string_view anchor, const std::string& text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     html_text(text));
}

}  // namespace

std::string plot_over_time(const std::string& title, const std::vector<Series>& all_series) {
  double duration = 1;
  double highest = 1;
  for (const Series& series : all_series) {
    for (const auto& [seconds, value] : series.points) {
      duration = std::max(duration, seconds);
      highest = std::max(highest, value);
    }
  }
  const auto [unit, unit_name] = duration > 10800 ? std::pair{3600.0, "hours"}
                                 : duration > 600 ? std::pair{60.0, "minutes"}
                                                  : std::pair{1.0, "seconds"};
  const double y_step = tick_step(highest);
  const double x_step = tick_step(duration / unit);
  const int y_ticks = static_cast<int>(std::ceil(highest / y_step));
  const auto x = [&](double seconds) { return left + (right - left) * seconds / duration; };
  const auto y = [&](double value) { return bottom - (bottom - top) * value / (y_ticks * y_step); };

  std::string svg = fmt::format(R"(<svg viewBox="0 0 540 280" role="img" aria-label="{0}">)"
                                R"(<text x="{1}" y="18" font-weight="bold">{0}</text>)",
                                html_text(title), left);
  for (int tick = 0; tick <= y_ticks; ++tick) {
    svg +=
        fmt::format(R"(<path d="M{} {:.1f}H{}" stroke="#8884"/>)", left, y(tick * y_step), right);
    svg += label(left - 6, y(tick * y_step) + 4, "end", fmt::format("{:.0f}", tick * y_step));
  }
  for (int tick = 0; tick * x_step * unit <= duration; ++tick) {
    svg +=
        label(x(tick * x_step * unit), bottom + 16, "middle", fmt::format("{:.0f}", tick * x_step));
  }
  svg += label((left + right) / 2, bottom + 36, "middle", fmt::format("{} of fuzzing", unit_name));

  for (std::size_t index = 0; index < all_series.size(); ++index) {
    const Series& series = all_series[index];
    std::string path;
    for (const auto& [seconds, value] : series.points) {
      path += fmt::format(fmt::runtime(path.empty() ? "M{:.1f} {:.1f}" : "H{:.1f}V{:.1f}"),
                          x(seconds), y(value));
    }
    const double legend = top + 18 * static_cast<double>(index);
    svg += fmt::format(R"(<path d="{}M{} {}h14" fill="none" stroke="{}" stroke-width="2"/>)", path,
                       right + 10, legend, colours[index % colours.size()]);
    svg += label(right + 28, legend + 4, "start", series.name);
  }
  return svg + "</svg>\n";
}

}  // namespace scifuzz::repro
