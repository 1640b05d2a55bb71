#include "tools/bench/serving/prowling.h"

namespace yonder::bench::serving {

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
