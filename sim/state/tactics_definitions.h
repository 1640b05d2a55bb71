// How content has brains choose whom to go for and where to stand, alone and in squads.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/core/catalog.h"
#include "sim/core/time.h"
#include "sim/state/refs.h"

namespace yonder {

namespace graph {
struct Expression;
}

using SelectorRef = Ref<struct SelectorDef>;
using PointQueryRef = Ref<struct PointQueryDef>;
using SquadRoleRef = Ref<struct SquadRoleName>;
using SquadOrderRef = Ref<struct SquadOrderName>;

// How a body came to know of another.
enum class Sense : std::uint8_t { sight, hearing, damage, report };

// What it takes to work an expression out, from the cheapest.
enum class Effort : std::uint8_t { arithmetic, sight_line, search };

struct Criterion {
  std::string name;  // a filter's is its text
  std::shared_ptr<const graph::Expression> expression;
  Effort effort = Effort::arithmetic;
};

enum class Pick : std::uint8_t { best, top, weighted };

constexpr std::size_t max_criteria = 16;  // filters, and as many scores

// What selectors and point queries share.
struct Judging {
  std::vector<Criterion> filters;  // the cheapest first
  std::vector<Criterion> scores;   // which are added up
  Pick pick = Pick::best;
  std::int32_t count = 1;  // that it picks
};

struct SelectorDef {
  std::string name;
  bool among_allies = false;  // itself included; otherwise among enemies
  std::vector<Sense> senses;  // by which it must last have known of them
  Judging judging;
};

// What a point query measures from.
enum class Anchor : std::uint8_t { self, target, home, lead, leader, ward };

// As content writes them, in the order of their enums.
std::vector<std::string> sense_names();
std::vector<std::string> anchor_names();

enum class Pattern : std::uint8_t { ring, grid, cover, path };

constexpr std::int32_t max_query_points = 256;

struct PointQueryDef {
  std::string name;
  Pattern pattern = Pattern::ring;
  Anchor centre = Anchor::self;    // or where a path leads
  Anchor threat = Anchor::target;  // from which cover hides
  std::vector<float> radii_m;      // of each ring, or the one of a grid
  std::int32_t per_ring = 12;
  float spacing_m = 2;
  float reserves_m = 1;  // around the winner
  Judging judging;
};

struct InfluenceRules {
  float square_m = 2;  // times a map's scale, like the next two
  float danger_spread_m = 8;
  float strength_spread_m = 10;
  float danger_fade_per_s = 0.1F;
};

enum class Formation : std::uint8_t { spread, file, abreast, wedge };

// How far a slot stands behind the first, and to its right, in spacings.
struct FormationPlace {
  float behind = 0;
  float aside = 0;
};
FormationPlace place_in(Formation formation, std::int32_t slot);

// Every squad's names are in one catalog, whose first is "none", so that any graph can use them.
struct SquadRoleName {
  std::string name;
};
struct SquadOrderName {
  std::string name;
};

struct SquadRole {
  SquadRoleRef role;
  std::vector<KindRef> kinds;                    // that may have it; empty is any
  std::int32_t count = 0;                        // zero is no limit
  std::shared_ptr<const graph::Expression> fit;  // the highest get it; may be null
  bool takes_turns = true;                       // it counts among a target's attackers
};

constexpr std::int32_t max_squad_size = 32;

struct SquadDef {
  std::string name;
  GraphRef graph;
  std::vector<SquadRole> roles;  // given out in this order
  std::int32_t attackers = 0;    // on one target at once; zero is no limit
  Tick turn_ticks = 4 * ticks_per_second;
  Formation formation = Formation::wedge;
  float spacing_m = 2;
};

struct Tactics {
  Catalog<SelectorDef> selectors;
  Catalog<PointQueryDef> point_queries;
  Catalog<SquadDef> squads;
  Catalog<SquadRoleName> squad_roles;
  Catalog<SquadOrderName> squad_orders;
  InfluenceRules influence;
  float keenest_hearing = 0;  // of any kind
};

}  // namespace yonder
