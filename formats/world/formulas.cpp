#include <array>
#include <cstddef>

#include "formats/graphs/load_graphs.h"
#include "formats/world/fighting.h"
#include "formats/yaml.h"
#include "sim/state/formulas.h"

namespace yonder::formats {
namespace {

// What a formula may name, besides stats and levels.
enum class Extras : std::uint8_t { none, skill, damage };

struct Slot {
  const char* name;
  graph::Expression Formulas::* formula;
  Extras extras;
  const char* fallback;
  bool is_share = false;
};

constexpr const char* plain_amount = "(user.damage * power + amount) * roll";
constexpr std::array<Slot, 6> formula_slots{{
    {"hit", &Formulas::hit, Extras::none, "1", /*is_share=*/true},
    {"critical", &Formulas::critical, Extras::none, "0", /*is_share=*/true},
    {"critical_times", &Formulas::critical_times, Extras::none, "2"},
    {"damage", &Formulas::damage, Extras::skill, plain_amount},
    {"mitigation", &Formulas::mitigation, Extras::damage, "0", /*is_share=*/true},
    {"healing", &Formulas::healing, Extras::skill, plain_amount},
}};

graph::Vocabulary vocabulary_for(const World& world, Extras extras) {
  graph::Vocabulary vocabulary;
  const auto add = [&](std::string name, std::size_t offset) {
    vocabulary.facts.add({.name = std::move(name), .offset = static_cast<std::uint16_t>(offset)});
  };
  const auto add_fighter = [&](const std::string& prefix, std::size_t offset) {
    add(prefix + "level", offset + offsetof(Fighter, level));
    for (const StatRef stat : world.stats.refs())
      add(prefix + world.stats[stat].name,
          offset + offsetof(Fighter, stats) + stat.index * sizeof(float));
  };
  add_fighter("user.", offsetof(FormulaInputs, user));
  add_fighter("target.", offsetof(FormulaInputs, target));
  if (extras == Extras::damage) add("damage", offsetof(FormulaInputs, damage));
  if (extras == Extras::skill) {
    add("power", offsetof(FormulaInputs, power));
    add("amount", offsetof(FormulaInputs, amount));
    add("roll", offsetof(FormulaInputs, roll));
  }
  return vocabulary;
}

void check_result(const Slot& slot, const graph::Expression& formula, Value text) {
  if (formula.type.type != graph::Type::number && formula.type.type != graph::Type::fraction) {
    text.error(quote(slot.name) + " must give a number or a percentage, not " +
               graph::describe(formula.type));
  } else if (formula.op == graph::Op::constant &&
             (formula.constant < 0 || (slot.is_share && formula.constant > 1))) {
    text.refuse(slot.is_share ? "from 0 to 1, or a percentage from 0% to 100%" : "0 or more");
  }
}

}  // namespace

void load_formulas(Loading& loading) {
  Formulas defaults;
  for (const Slot& slot : formula_slots)
    defaults.*slot.formula = graph::parse_expression(
        slot.fallback, vocabulary_for(loading.world, slot.extras), graph::Bindings(), std::nullopt);
  loading.world.formulas = std::make_shared<const Formulas>(std::move(defaults));
  if (!loading.has_file("formulas.yaml")) return;
  if (std::optional<Node> tree = load_yaml(loading.folder, "formulas.yaml", loading.diagnostics))
    loading.world.formulas = read_formulas(loading, loading.keep(std::move(*tree)));
}

std::shared_ptr<const Formulas> read_formulas(Loading& loading, Value written) {
  if (!written) return loading.world.formulas;
  Formulas formulas = *loading.world.formulas;
  Fields fields(written);
  for (const Slot& slot : formula_slots) {
    const Value text = fields.optional(slot.name);
    // It may name a stat that was lost to an error.
    if (!text || !loading.worth_reporting("stat")) continue;
    std::optional<graph::Expression> formula =
        read_expression(text, vocabulary_for(loading.world, slot.extras), std::nullopt);
    if (!formula) continue;
    check_result(slot, *formula, text);
    formulas.*slot.formula = std::move(*formula);
  }
  return std::make_shared<const Formulas>(std::move(formulas));
}

}  // namespace yonder::formats
