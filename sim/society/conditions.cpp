#include "sim/society/conditions.h"

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "sim/graph/language/value.h"
#include "sim/society/news.h"
#include "sim/society/roles.h"
#include "sim/society/schedule.h"

namespace yonder::society {
namespace {

using graph::Expression;
using graph::Type;
using Arguments = std::span<const float>;

const Outlook& outlook_of(const graph::Agent& agent) {
  return static_cast<const Outlook&>(agent);
}

template <auto Part, int First = 0>
float part_of_date(const graph::Agent& agent, Arguments) {
  const Outlook& outlook = outlook_of(agent);
  return static_cast<float>(outlook.now.world.dates.date_of(day_of(outlook.time)).*Part + First);
}

float hour(const graph::Agent& agent, Arguments) {
  return static_cast<float>(since_midnight(outlook_of(agent).time).ms) /
         static_cast<float>(game_hour.ms);
}

float day(const graph::Agent& agent, Arguments) {
  return static_cast<float>(day_of(outlook_of(agent).time) + 1);
}

float kind(const graph::Agent& agent, Arguments) {
  return static_cast<float>(outlook_of(agent).person->kind.index);
}

float home(const graph::Agent& agent, Arguments) {
  return static_cast<float>(outlook_of(agent).person->home.index);
}

float temperament(const graph::Agent& agent, Arguments) {
  const Outlook& outlook = outlook_of(agent);
  return static_cast<float>(temperament_of(outlook.now, outlook.person->id).index);
}

float has_role(const graph::Agent& agent, Arguments arguments) {
  const RoleRef role{static_cast<std::uint32_t>(arguments[0])};
  return static_cast<float>(holds(*outlook_of(agent).person, role));
}

template <auto Member>
float of_worker(const graph::Agent& agent, Arguments) {
  return static_cast<float>(static_cast<const WorkersOutlook&>(agent).*Member);
}

float place(const graph::Agent& agent, Arguments) {
  return static_cast<float>(static_cast<const WorkersOutlook&>(agent).place.index);
}

float carries(const graph::Agent& agent, Arguments arguments) {
  const Outlook& outlook = outlook_of(agent);
  const std::vector<Stack>& held = outlook.person->belongings.items;
  const ItemRef item{static_cast<std::uint32_t>(arguments[0])};
  const auto stack = std::ranges::find(held, outlook.now.world.items[item].name, &Stack::item);
  return stack == held.end() ? 0 : static_cast<float>(stack->count);
}

// The same all day for one person, so that a larger chance takes in all those of a smaller.
float chance(const graph::Agent& agent, Arguments arguments) {
  const Outlook& outlook = outlook_of(agent);
  Random random{hash_of(outlook.now.seed, outlook.person->id.value, day_of(outlook.time))};
  return static_cast<float>(random.unit() < arguments[0]);
}

// Its arguments are the flag's slot and its initial value.
float flag(const graph::Agent& agent, Arguments arguments) {
  const std::span<const float> flags = outlook_of(agent).flags;
  return flags.empty() ? arguments[1] : flags[static_cast<std::size_t>(arguments[0])];
}

Hearsay hearsay_of(const graph::Agent& agent) {
  const Outlook& outlook = outlook_of(agent);
  return {outlook.now.world, outlook.records ? news_in(*outlook.records) : nullptr, outlook.time};
}

// A count is the present one, as a flag's value is, and people plan again when it changes.
Hearsay present_hearsay_of(const graph::Agent& agent) {
  Hearsay hearsay = hearsay_of(agent);
  hearsay.time = outlook_of(agent).now.time;
  return hearsay;
}

class FlagNames : public graph::Bindings {
 public:
  explicit FlagNames(const graph::Commons& commons) {
    for (const graph::Variable& variable : commons.flags) {
      by_name_["flag." + variable.name] = {
          .op = graph::Op::fact,
          .type = variable.type,
          .read = flag,
          .operands = {{.constant = static_cast<float>(variable.slot)},
                       {.constant = variable.initial}}};
    }
  }

  const Expression* find(std::string_view name) const override {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : &found->second;
  }

  std::vector<std::string> names() const override {
    std::vector<std::string> all;
    all.reserve(by_name_.size());
    for (const auto& [name, expression] : by_name_) all.push_back(name);
    return all;
  }

 private:
  std::map<std::string, Expression, std::less<>> by_name_;
};

void add_named(graph::Vocabulary& vocabulary, std::string fact, graph::FactReader read,
               graph::NameSet set) {
  vocabulary.facts.add(
      {.name = std::move(fact), .type = Type::name, .read = read, .names = set.name});
  vocabulary.sets.add(std::move(set));
}

void add_calendar(graph::Vocabulary& vocabulary, const Dates& dates) {
  graph::NameSet months{"month"};
  for (const Month& month : dates.months) months.members.push_back(month.name);
  add_named(vocabulary, "time.month", part_of_date<&Date::month>, std::move(months));
  add_named(vocabulary, "time.weekday", part_of_date<&Date::weekday>, {"weekday", dates.weekdays});
  vocabulary.facts.add({.name = "time.hour", .read = hour});
  vocabulary.facts.add({.name = "time.day", .read = day});
  vocabulary.facts.add({.name = "time.date", .read = part_of_date<&Date::day, 1>});
  vocabulary.facts.add({.name = "time.year", .read = part_of_date<&Date::year>});
}

void add_person(graph::Vocabulary& vocabulary, const World& world) {
  add_named(vocabulary, "self.kind", kind, {"kind", world.kinds.names()});
  add_named(vocabulary, "self.home", home, {"place", world.atlas.places.names()});
  add_named(vocabulary, "self.temperament", temperament,
            {"temperament", world.schedules.temperaments.names()});
  vocabulary.sets.add({"role", world.roles.names()});
  vocabulary.facts.add({.name = "self.has_role",
                        .type = Type::boolean,
                        .read = has_role,
                        .parameters = {{.name = "role", .type = Type::name, .names = "role"}}});
  vocabulary.facts.add({.name = "self.chance",
                        .type = Type::boolean,
                        .read = chance,
                        .parameters = {{.name = "chance", .type = Type::fraction}}});
}

void note_sources(const graph::Vocabulary& vocabulary, const Expression& term,
                  Condition& condition) {
  if (term.read == flag) {
    condition.flags.push_back(static_cast<std::uint32_t>(term.operands[0].constant));
  } else if (term.op == graph::Op::fact) {
    const std::string& name =
        std::ranges::find(vocabulary.facts, term.read, &graph::Fact::read)->name;
    if (!name.starts_with("time.") && !name.starts_with("self.")) condition.reads_news = true;
  }
  for (const Expression& operand : term.operands) note_sources(vocabulary, operand, condition);
}

std::string spell_term(const Expression& term, const Outlook& outlook,
                       const graph::Vocabulary& vocabulary) {
  if (term.read == flag) {
    const auto slot = static_cast<std::uint32_t>(term.operands[0].constant);
    return "flag." +
           std::ranges::find(outlook.now.world.commons().flags, slot, &graph::Variable::slot)->name;
  }
  std::string arguments;
  for (const Expression& operand : term.operands) {
    arguments += arguments.empty() ? "(" : ", ";
    arguments += graph::spell(graph::value_for(outlook, operand), operand.type, vocabulary.sets);
  }
  return std::ranges::find(vocabulary.facts, term.read, &graph::Fact::read)->name + arguments +
         (arguments.empty() ? "" : ")");
}

void add_readings(const Expression& term, const Outlook& outlook,
                  const graph::Vocabulary& vocabulary, std::vector<Reading>& readings) {
  for (const Expression& operand : term.operands)
    add_readings(operand, outlook, vocabulary, readings);
  if (term.op != graph::Op::fact) return;
  Reading reading{spell_term(term, outlook, vocabulary),
                  graph::spell(graph::value_for(outlook, term), term.type, vocabulary.sets)};
  if (std::ranges::count(readings, reading.term, &Reading::term) == 0)
    readings.push_back(std::move(reading));
}

// Nothing when it depends on more than the hour.
std::optional<float> value_at(const Expression& term, float at_hour) {
  using graph::Op;
  if (term.op == Op::constant) return term.constant;
  if (term.read == hour) return at_hour;
  if (term.op < Op::negate || term.op == Op::choose) return std::nullopt;
  const std::optional<float> a = value_at(term.operands.front(), at_hour);
  const std::optional<float> b = term.operands.size() > 1 ? value_at(term.operands[1], at_hour) : a;
  if (a && b) return graph::apply(term.op, *a, *b);
  if (term.op == Op::both && (a == 0.0F || b == 0.0F)) return 0.0F;
  if (term.op == Op::either && (a == 1.0F || b == 1.0F)) return 1.0F;
  return std::nullopt;
}

void add_worker(graph::Vocabulary& vocabulary, const World& world) {
  vocabulary.sets.add({"item", world.items.names()});
  vocabulary.facts.add({.name = "self.carries",
                        .read = carries,
                        .parameters = {{.name = "item", .type = Type::name, .names = "item"}}});
  vocabulary.facts.add({.name = "self.room", .read = of_worker<&WorkersOutlook::room>});
  vocabulary.facts.add(
      {.name = "self.health", .type = Type::fraction, .read = of_worker<&WorkersOutlook::health>});
  vocabulary.facts.add({.name = "self.place", .type = Type::name, .read = place, .names = "place"});
}

}  // namespace

graph::Vocabulary vocabulary_for(const World& world, Subject subject) {
  graph::Vocabulary vocabulary{.sets = world.commons().sets};
  add_calendar(vocabulary, world.dates);
  vocabulary.sets.add({"tally", world.tallies.names()});
  add_news_facts<present_hearsay_of, hearsay_of>(vocabulary);
  if (subject != Subject::world) add_person(vocabulary, world);
  if (subject == Subject::worker) add_worker(vocabulary, world);
  return vocabulary;
}

Condition parse_condition(const World& world, std::string_view text, Subject subject) {
  return parse_condition(world, text, vocabulary_for(world, subject));
}

Condition parse_condition(const World& world, std::string_view text,
                          const graph::Vocabulary& vocabulary) {
  Condition condition{graph::parse_expression(text, vocabulary, FlagNames(world.commons()),
                                              graph::ValueType{Type::boolean}),
                      std::string(text)};
  note_sources(vocabulary, condition.expression, condition);
  return condition;
}

bool holds(const Condition& condition, const Outlook& outlook) {
  return graph::value_for(outlook, condition.expression) != 0;
}

std::vector<Reading> readings_of(const Condition& condition, const Outlook& outlook,
                                 const graph::Vocabulary& vocabulary) {
  std::vector<Reading> readings;
  add_readings(condition.expression, outlook, vocabulary, readings);
  return readings;
}

bool can_hold_at(const Condition& condition, GameSpan time_of_day) {
  return value_at(condition.expression,
                  static_cast<float>(time_of_day.ms) / static_cast<float>(game_hour.ms)) != 0.0F;
}

}  // namespace yonder::society
