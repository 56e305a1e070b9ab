#pragma once

#include <string>
#include <utility>
#include <vector>

namespace scifuzz::repro {

struct Series {
  std::string name;
  std::vector<std::pair<double, double>> points;  // seconds and value, by time
};

// An SVG element with a stepped line for each series.
std::string plot_over_time(const std::string& title, const std::vector<Series>& all_series);

}  // namespace scifuzz::repro
