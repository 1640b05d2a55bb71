#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "formats/world/fighting.h"
#include "formats/world/parts.h"

namespace yonder::formats {
namespace {

constexpr std::int64_t max_level = 1000;
constexpr double max_modifier_fraction = 100;
constexpr std::string_view growth_suffix = "_per_level";

// A stat is a key of every kind, and a word in formulas.
bool check_stat_name(Value definition) {
  constexpr std::array<std::string_view, 32> taken{
      "name",         "level",    "healing",   "energy_regain", "shield_regain", "shield_delay",
      "skills",       "immune",   "corpse",    "faction",       "temper",        "sight",
      "grace",        "tracking", "memory",    "leash",         "stalemate",     "helps",
      "areas",        "graph",    "scenarios", "loot",          "experience",    "walk_speed",
      "run_speed",    "capacity", "carries",   "wears",         "drops_money",   "shortest_life",
      "longest_life", "vehicle"};
  const std::string& name = definition.node().key;
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    definition.error(quote(name) + " cannot be a stat; use lower-case letters, digits and _");
    return false;
  }
  if (std::ranges::count(taken, name) > 0 || name.ends_with(growth_suffix)) {
    definition.error(quote(name) + " cannot be a stat, as a kind has a key of that name");
    return false;
  }
  return true;
}

void add_stat(Loading& loading, Value definition) {
  Catalog<StatDef>& stats = loading.world.stats;
  Fields fields(definition);
  const StatDef stat{definition.node().key,
                     fields.optional("default").number(-max_amount, max_amount).value_or(0)};
  if (stats.find(stat.name)) {
    definition.error("the stat " + quote(stat.name) + " is built in; give its value in each kind");
  } else if (stats.size() == max_stats) {
    definition.error(
        fmt::format("a world may have {} stats at most, with those built in", max_stats));
    loading.incomplete.insert("stat");
  } else if (check_stat_name(definition)) {
    stats.add(stat);
  } else {
    loading.incomplete.insert("stat");
  }
}

double least_of(StatRef stat) {
  if (stat == stat::health) return 1;
  if (stat == stat::haste) return 0.1;
  return stat.index <= stat::haste.index ? 0 : -max_amount;
}

void read_stats(const World& world, Fields& fields, Prowess& prowess) {
  for (const StatRef stat : world.stats.refs()) {
    // A kind has its speeds in metres a second, and this one would be mistaken for those.
    if (stat == stat::speed) continue;
    const StatDef& definition = world.stats[stat];
    prowess.stats[stat] = fields.optional(definition.name)
                              .number(least_of(stat), stat == stat::haste ? 10 : max_amount)
                              .value_or(definition.fallback);
    prowess.per_level[stat] = fields.optional(definition.name + std::string(growth_suffix))
                                  .number(-max_amount, max_amount)
                                  .value_or(0);
  }
}

Immunities read_immunities(Loading& loading, Value list) {
  const std::vector<std::string> traits = trait_names();
  Immunities immunities;
  for (const Value item : list.items()) {
    const std::optional<std::string> name = item.name();
    if (!name) continue;
    const StatusRef status = loading.world.statuses.find(*name);
    const auto trait = std::ranges::find(traits, *name);
    if (status) immunities.statuses.push_back(status);
    if (trait != traits.end()) {
      immunities.traits = immunities.traits.with(static_cast<Trait>(trait - traits.begin()));
    } else if (name == "knock_back") {
      immunities.knock_back = true;
    } else if (name == "stagger") {
      immunities.stagger = true;
    } else if (name == "knock_down") {
      immunities.knock_down = true;
    } else if (name == "interrupt") {
      immunities.interrupt = true;
    } else if (!status && loading.worth_reporting("status")) {
      std::vector<std::string> known = loading.world.statuses.names();
      known.insert(known.end(), traits.begin(), traits.end());
      known.insert(known.end(), {"knock_back", "stagger", "knock_down", "interrupt"});
      item.error(unknown_name("status or trait", *name, known));
    }
  }
  return immunities;
}

}  // namespace

void load_stats(Loading& loading) {
  const Stats defaults;
  for (const char* name : {"health", "damage", "energy", "shield", "speed", "haste"})
    loading.world.stats.add({name, defaults.values.at(loading.world.stats.size())});
  for (const Value definition : loading.yaml_definitions("stats.yaml", "stat"))
    add_stat(loading, definition);
  load_formulas(loading);
}

std::vector<Modifier> read_modifiers(Loading& loading, Value written) {
  std::vector<Modifier> modifiers;
  for (const Value entry : written.entries()) {
    const std::string& name = entry.node().key;
    Modifier modifier{loading.find_key(entry, loading.world.stats, "stat")};
    if (!modifier.stat) continue;
    if (const std::optional<double> fraction = parse_percentage(entry.node().text); !fraction)
      modifier.add = entry.number(-max_amount, max_amount).value_or(0);
    else if (*fraction < -1 || *fraction > max_modifier_fraction)
      entry.refuse("a percentage from -100% to 10000%");
    else
      modifier.fraction = static_cast<float>(*fraction);
    const bool is_multiplier = modifier.stat == stat::speed || modifier.stat == stat::haste;
    if (is_multiplier && std::abs(modifier.add) > 1)
      entry.warning(fmt::format(
          "{} is a multiplier that starts at 1, and this adds {} to it; did you mean {}%?",
          quote(name), modifier.add, modifier.add));
    modifiers.push_back(modifier);
  }
  return modifiers;
}

void read_prowess(Loading& loading, Fields& fields, KindDef& kind) {
  Prowess& prowess = kind.prowess;
  prowess.level = fields.optional("level").integer_or(1, max_level, prowess.level);
  read_stats(loading.world, fields, prowess);
  prowess.healing_per_s = fields.optional("healing").fraction().value_or(prowess.healing_per_s);
  prowess.energy_per_s = fields.optional("energy_regain").fraction().value_or(prowess.energy_per_s);
  prowess.shield_per_s = fields.optional("shield_regain").fraction().value_or(prowess.shield_per_s);
  prowess.shield_delay_ticks =
      loading.ticks_of(fields.optional("shield_delay"), prowess.shield_delay_ticks);
  prowess.corpse_ticks = loading.ticks_of(fields.optional("corpse"), prowess.corpse_ticks);
  prowess.immunities = read_immunities(loading, fields.optional("immune"));
  const Value skills = fields.optional("skills");
  prowess.skills = loading.find_all(skills, loading.world.skills, "skill");
  if (prowess.skills.size() > max_skills_per_kind)
    skills.error(fmt::format("a kind may have {} skills at most", max_skills_per_kind));
}

}  // namespace yonder::formats
