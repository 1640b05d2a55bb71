// A stage for trying skills. Ada stands at 10,12 and has all of the `skills`; monsters of the kind
// `foe` have all of the `foe_skills`. Each is written as YAML, one definition to a line.
#pragma once

#include <string>
#include <vector>

#include "sim/state/sector_state.h"
#include "tests/stage/stage.h"

namespace yonder::test {

struct Card {
  std::string skills;
  std::string statuses;
  std::string hero;  // keys of Ada's kind, which has 100 health and 10 damage
  std::string foe_skills;
  std::string foe;  // likewise; it is hostile, and has no graph unless one is named
  std::vector<Rectangle> foes{{11, 12}};
  std::string graph;  // graphs/own.yaml

  Sketch sketch() const;
};

class Bout : public Stage {
 public:
  explicit Bout(const Card& card) : Bout(card.sketch()) {}
  explicit Bout(const Sketch& sketch, std::uint64_t seed = 1);

  const Body& hero() const { return *body(ada); }
  const Body& foe(int nth = 0) const { return *body(monster(nth)); }
  // Ada's, on the first foe or on herself.
  Refusal at_foe(const std::string& skill, int nth = 0) { return use(ada, skill, monster(nth)); }
  Refusal at_self(const std::string& skill) { return use(ada, skill, {}); }

  int stacks(const Body& bearer, const std::string& status) const;
  std::vector<Strike> strikes_of(const std::string& skill) const;
  std::vector<const Body*> minions() const;

  RecordId ada;
};

}  // namespace yonder::test
