#include "tools/bench/marches.h"

#include <fmt/format.h>
#include <marches_files.h>

#include <algorithm>

#include "tools/bench/content_folder.h"
#include "tools/bench/throng.h"

namespace yonder::bench {

March::March(int side_m, bool bare)
    : side_m_(side_m),
      tiles_(bare ? std::vector<int>(static_cast<std::size_t>(side_m) * side_m)
                  : strewn_blocks(side_m)) {}

void March::add_place(const std::string& name, Plot plot) {
  add_clearing(plot);
  objects_ += fmt::format(
      "<object id='{0}' name='{1}' type='place' x='{2}' y='{3}' width='{4}' height='{4}'/>\n",
      ++last_id_, name, plot.x, plot.z, plot.side);
}

void March::add_clearing(Plot plot) {
  for (std::ptrdiff_t row = plot.z; row < plot.z + plot.side; ++row)
    std::fill_n(tiles_.begin() + row * side_m_ + plot.x, plot.side, 0);
}

std::string March::add_spawn(const std::string& of, Plot plot, int count) {
  const std::string properties = count == 0
                                     ? ""
                                     : fmt::format(
                                           "<properties><property name='count' value='{}'/>"
                                           "<property name='respawn' value='1s'/></properties>",
                                           count);
  objects_ += fmt::format(
      "<object id='{0}' name='{1}' type='spawn' x='{2}' y='{3}' width='{4}' height='{4}'>{5}"
      "</object>\n",
      ++last_id_, of, plot.x, plot.z, plot.side, properties);
  return std::to_string(last_id_);
}

// A pixel is a metre.
std::string March::as_tmx() const {
  return fmt::format(
      R"(<map orientation='orthogonal' width='{0}' height='{0}' tilewidth='1' tileheight='1'>
<tileset firstgid='1' source='absent.tsx'/>
<layer name='collision' width='{0}' height='{0}'><data encoding='csv'>{1}</data></layer>
<objectgroup>
{2}</objectgroup></map>
)",
      side_m_, fmt::join(tiles_, ","), objects_);
}

std::shared_ptr<const World> load_marches(const std::vector<March>& maps,
                                          const std::vector<Villagers>& villagers) {
  const ContentFolder folder;
  for (const auto& [name, text] : marches_files) folder.append(name, text);
  for (std::size_t nth = 0; nth < maps.size(); ++nth) {
    folder.append("world.yaml", fmt::format("    - march_{}\n", nth));
    folder.append(fmt::format("maps/march_{}.tmx", nth), maps[nth].as_tmx());
  }
  // Each has a workplace of their own, which counts only if their role has one.
  if (!villagers.empty())
    folder.append("roles.yaml", fmt::format("  workplace: {}\n", villagers.front().workplace));
  std::string people = "name,kind,roles,home,workplace\n";
  int number = 0;
  for (const Villagers& some : villagers) {
    for (int nth = 0; nth < some.count; ++nth)
      people +=
          fmt::format("villager_{},villager,villager,{},{}\n", ++number, some.home, some.workplace);
  }
  folder.append("people.csv", people);
  return folder.load();
}

}  // namespace yonder::bench
