#include "tests/sim/combat/bout.h"

#include <fmt/core.h>

#include <sstream>

#include "sim/combat/statuses.h"

namespace yonder::test {
namespace {

std::string names_in(const std::string& definitions) {
  std::istringstream lines(definitions);
  std::string names;
  for (std::string line; std::getline(lines, line);)
    if (!line.empty()) names += (names.empty() ? "" : ", ") + line.substr(0, line.find(':'));
  return names;
}

}  // namespace

Sketch Card::sketch() const {
  Sketch sketch;
  sketch.append("skills.yaml", skills).append("skills.yaml", foe_skills);
  if (!statuses.empty()) sketch.append("statuses.yaml", statuses);
  if (!graph.empty()) sketch.append("graphs/own.yaml", graph);
  sketch.files["kinds.yaml"] = fmt::format(
      "plain: &plain {{health: 100, damage: 10, healing: 0%, run_speed: 5, grace: 0s}}\n"
      "hero: {{<<: *plain, faction: players, skills: [{}], {}}}\n"
      "foe: {{<<: *plain, faction: wild, skills: [{}], {}}}\n"
      "imp: {{<<: *plain, health: 10, graph: monster, skills: [hit]}}\n",
      names_in(skills), hero, names_in(foe_skills), foe);
  for (const Rectangle at : foes) sketch.add(spawn("foe", at));
  return sketch;
}

Bout::Bout(const Sketch& sketch, std::uint64_t seed) : Stage(sketch, seed), ada(join("Ada")) {}

int Bout::stacks(const Body& bearer, const std::string& status) const {
  const StatusRef ref = world->statuses.find(status);
  require(static_cast<bool>(ref), "the status exists");
  return combat::stacks_of(bearer, ref);
}

std::vector<Strike> Bout::strikes_of(const std::string& skill) const {
  const SkillRef ref = world->skills.find(skill);
  require(static_cast<bool>(ref), "the skill exists");
  std::vector<Strike> found = strikes;
  std::erase_if(found, [&](const Strike& strike) { return strike.skill != ref; });
  return found;
}

std::vector<const Body*> Bout::minions() const {
  std::vector<const Body*> found;
  for (const Body& each : driver.sector(driver.owner_of(monster())).state().bodies)
    if (each.is_minion() && each.alive()) found.push_back(&each);
  return found;
}

}  // namespace yonder::test
