#include "tools/bench/marches.h"

#include <fmt/core.h>
#include <marches_files.h>

#include "tools/bench/content_folder.h"

namespace yonder::bench {

std::shared_ptr<const World> load_marches(const std::vector<DrawnMap>& maps,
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
