// Line plots as inline SVG, and a page to hold them.
#pragma once

#include <glm/vec2.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace yonder::tuning {

struct Curve {
  std::string name;
  std::vector<glm::vec2> points;
};

struct LinePlot {
  std::string title;
  std::string x_unit;
  std::vector<Curve> curves;  // the first is grey, to measure the others against
  bool is_map = false;        // both axes have one scale, and y runs down
};

std::string figure_of(const LinePlot& plot);
// `body` is HTML.
std::string page_around(const std::string& title, const std::string& body);
// Throws if it cannot.
void save_page(const std::filesystem::path& file, const std::string& page);

}  // namespace yonder::tuning
