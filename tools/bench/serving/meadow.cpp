#include "tools/bench/serving/meadow.h"

#include <fmt/format.h>

namespace yonder::bench::serving {

void Meadow::add_spawn(const std::string& kind, int count, const std::string& respawn) {
  add(fmt::format("type='spawn' name='{0}' x='1' y='1' width='{1}' height='{1}'", kind,
                  side_m_ - 2),
      {{"count", std::to_string(count)}, {"respawn", respawn}});
}

void Meadow::add_portal(int x, int z, const std::string& to_map, int to_x, int to_z) {
  add(fmt::format("type='portal' x='{}' y='{}' width='1' height='1'", x, z),
      {{"to_map", to_map}, {"to_x", std::to_string(to_x)}, {"to_z", std::to_string(to_z)}});
}

void Meadow::write(const ContentFolder& folder, const std::string& name) const {
  const std::vector<int> tiles(static_cast<std::size_t>(side_m_) * side_m_);
  folder.append(
      "maps/" + name + ".tmx",
      fmt::format(
          R"(<map orientation='orthogonal' width='{0}' height='{0}' tilewidth='1' tileheight='1'>
<layer name='collision' width='{0}' height='{0}'><data encoding='csv'>{1}</data></layer>
<objectgroup>{2}</objectgroup></map>
)",
          side_m_, fmt::join(tiles, ","), xml_));
}

void Meadow::add(const std::string& attributes, const Properties& properties) {
  xml_ += fmt::format("<object id='{}' {}><properties>", ++objects_, attributes);
  for (const auto& [name, value] : properties)
    xml_ += fmt::format("<property name='{}' value='{}'/>", name, value);
  xml_ += "</properties></object>\n";
}

void write_prowling(const ContentFolder& folder) {
  folder.append("skills.yaml", "strike: {range: 2, cooldown: 1s, spread: 15%}\n");
  folder.append("graphs/prowler.yaml", R"(root:
  rules:
    - {when: self.in_combat and (self.past_leash or self.thwarted), do: evade}
    - {when: not self.in_combat and self.sees_enemy, do: engage, fall_through: true}
    - {when: self.in_combat, do: choose_target, fall_through: true}
    - {when: self.fight_over, do: evade}
    - {when: self.has_target, do: attack}
    - do:
        - wait: {for: 2s, up_to: 5s}
        - wander: 6
)");
}

}  // namespace yonder::bench::serving
