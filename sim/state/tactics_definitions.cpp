#include "sim/state/tactics_definitions.h"

namespace yonder {

std::vector<std::string> sense_names() {
  return {"sight", "hearing", "damage", "report"};
}

std::vector<std::string> anchor_names() {
  return {"self", "target", "home", "lead", "leader", "ward"};
}

FormationPlace place_in(Formation formation, std::int32_t slot) {
  if (formation == Formation::file) return {.behind = static_cast<float>(slot)};
  const std::int32_t rank = (slot + 1) / 2;
  const auto away = static_cast<float>(rank);
  return {formation == Formation::abreast ? 0 : away, slot % 2 == 0 ? away : -away};
}

}  // namespace yonder
