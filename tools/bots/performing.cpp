#include <algorithm>
#include <cmath>
#include <string>

#include "tools/bots/activities.h"

namespace yonder::bots {
namespace {

using namespace std::chrono_literals;

// Small, as far as the parameter allows.
double modest_number(const Turn& turn, const v1::Parameter& parameter) {
  const auto wished = static_cast<double>(1 + turn.mind.random.below(3));
  return std::min(std::max(wished, std::ceil(parameter.least())), parameter.most());
}

// One that it holds, if any of those will do. Zero when none does.
std::uint32_t choose_item(const Turn& turn, const v1::Parameter& parameter) {
  std::vector<std::uint32_t> allowed;
  std::vector<std::uint32_t> held;
  for (const v1::Item& item : turn.picture.welcome.definitions().items()) {
    if (!parameter.choices().empty() && std::ranges::count(parameter.choices(), item.name()) == 0)
      continue;
    allowed.push_back(item.id());
    if (turn.picture.count_of(item.id()) > 0) held.push_back(item.id());
  }
  return allowed.empty() ? 0 : turn.any_of(held.empty() ? allowed : held);
}

// The bot itself, when nobody is in reach.
std::uint64_t choose_entity(const Turn& turn, const v1::Parameter& parameter) {
  std::vector<std::uint64_t> in_reach;
  for (const auto& [handle, entity] : turn.picture.entities)
    if (turn.distance_to(entity) <= parameter.reach_m() * range_used)
      in_reach.push_back(entity.id());
  return in_reach.empty() ? turn.picture.welcome.character_id() : turn.any_of(in_reach);
}

v1::NamedValue make_up(const Turn& turn, const v1::Parameter& parameter) {
  v1::NamedValue argument;
  argument.set_name(parameter.name());
  const double number = modest_number(turn, parameter);
  switch (parameter.type()) {
    case v1::VALUE_TYPE_BOOLEAN: argument.set_boolean(turn.one_in(2)); break;
    case v1::VALUE_TYPE_INTEGER: argument.set_integer(static_cast<std::int64_t>(number)); break;
    case v1::VALUE_TYPE_NUMBER: argument.set_number(number); break;
    case v1::VALUE_TYPE_ENTITY: argument.set_entity_id(choose_entity(turn, parameter)); break;
    case v1::VALUE_TYPE_ITEM: argument.set_item_id(choose_item(turn, parameter)); break;
    case v1::VALUE_TYPE_TEXT:
      argument.set_text(parameter.choices().empty()
                            ? std::string(static_cast<std::size_t>(number), 'a')
                            : turn.any_of(parameter.choices()));
      break;
    default: break;
  }
  return argument;
}

class Performing : public Habit {
 public:
  Decision act(const Turn& turn) override {
    const auto& commands = turn.picture.welcome.definitions().commands();
    if (commands.empty() || !whims_.due(turn)) return std::nullopt;
    const v1::CustomCommand command = turn.any_of(commands);
    std::vector<v1::NamedValue> arguments;
    for (const v1::Parameter& parameter : command.parameters())
      if (parameter.required() || turn.one_in(2)) arguments.push_back(make_up(turn, parameter));
    return client::perform(command.id(), arguments);
  }

 private:
  Pace whims_{4s, 16s};
};

}  // namespace

std::unique_ptr<Habit> performing() {
  return std::make_unique<Performing>();
}

}  // namespace yonder::bots
