#include "sim/graph/compiler/library.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/text.h"
#include "sim/graph/language/tokens.h"

namespace yonder::graph {
namespace {

// In the order of Type.
constexpr std::array<std::string_view, 4> plain_types{"boolean", "number", "fraction", "duration"};

std::optional<ValueType> find_type(const Declaration& declaration, Library& library) {
  const std::string& name = declaration.type;
  if (const auto* const plain = std::ranges::find(plain_types, name); plain != plain_types.end())
    return ValueType{static_cast<Type>(plain - plain_types.begin())};
  const Catalog<NameSet>& sets = library.vocabulary.sets;
  if (const Ref<NameSet> set = sets.find(name)) {
    if (!sets[set].members.empty()) return ValueType{Type::name, name};
    library.error(declaration.where,
                  fmt::format("the world has no {} for '{}' to hold", name, declaration.name));
    return std::nullopt;
  }
  std::vector<std::string> known = sets.names();
  known.insert(known.end(), plain_types.begin(), plain_types.end());
  library.error(declaration.where,
                fmt::format("unknown type '{}'{}", name, suggestion(name, known)));
  return std::nullopt;
}

void add_set(const SetSource& source, Library& library) {
  Catalog<NameSet>& sets = library.vocabulary.sets;
  if (!library.check_word(source.set.name, source.where) || sets.add(source.set)) return;
  if (sets[sets.find(source.set.name)].members != source.set.members)
    library.error(source.where,
                  fmt::format("the set '{}' exists already, with other members", source.set.name));
}

void add_global(const std::string& name, Expression value, const Where& where, Library& library) {
  if (library.vocabulary.facts.find(name))
    library.error(where, fmt::format("'{}' is the name of a fact", name));
  library.globals.values.emplace(name, std::move(value));
}

void add_shared(const Declaration& declaration, Op op, Library& library) {
  std::optional<Variable> variable = library.read_declaration(declaration);
  if (!variable) return;
  Catalog<Variable>& board = op == Op::flag ? library.commons->flags : library.commons->sector;
  const std::string name = (op == Op::flag ? "flag." : "sector.") + variable->name;
  variable->slot = board.size();
  if (board.add(*variable)) {
    add_global(name, {op, variable->type, variable->initial, variable->slot}, declaration.where,
               library);
    return;
  }
  const Variable& first = board[board.find(variable->name)];
  if (first.type != variable->type || first.initial != variable->initial)
    library.error(declaration.where,
                  fmt::format("'{}' is declared elsewhere as {} that begins as {}", name,
                              describe(first.type),
                              spell(first.initial, first.type, library.vocabulary.sets)));
}

void add_event(const std::string& name, const Where& where, Library& library) {
  if (const Ref<Event> event = library.commons->events.add({name}))
    add_global("event." + name, {Op::event, {Type::boolean}, 0, event.index}, where, library);
}

}  // namespace

std::string type_name(const ValueType& type) {
  return type.type == Type::name ? type.names
                                 : std::string(plain_types.at(static_cast<std::size_t>(type.type)));
}

Library::Library(std::span<const GraphSource> sources, Vocabulary host_vocabulary)
    : vocabulary(std::move(host_vocabulary)) {
  for (const GraphSource& source : sources)
    for (const SetSource& set : source.sets) add_set(set, *this);
  commons->sets = vocabulary.sets;
  for (const Event& event : vocabulary.events) add_event(event.name, sources.front().where, *this);
  for (const GraphSource& source : sources) {
    for (const Declaration& variable : source.sector)
      add_shared(variable, Op::sector_variable, *this);
    for (const Declaration& flag : source.flags) add_shared(flag, Op::flag, *this);
    for (const Setting& signal : source.signals)
      if (check_word(signal.text, signal.where)) add_event(signal.text, signal.where, *this);
  }
  resolve_inheritance(sources, *this);
}

std::optional<Expression> Library::parse(const Setting& setting, const Scope& scope,
                                         const std::optional<ValueType>& wanted) {
  try {
    if (!setting.nodes.empty()) throw Mistake("found a node where a value belongs");
    const Setting* literal = scope.find(setting.text) ? nullptr : scope.find_literal(setting.text);
    return parse_expression((literal ? *literal : setting).text, vocabulary, ScopeBindings(scope),
                            wanted);
  } catch (const Mistake& mistake) {
    error(setting.where, fmt::format("in '{}': {}", setting.key, mistake.what()));
    return std::nullopt;
  }
}

std::optional<Variable> Library::read_declaration(const Declaration& declaration) {
  if (!check_word(declaration.name, declaration.where)) return std::nullopt;
  std::optional<ValueType> type;
  if (!declaration.type.empty() || !declaration.initial) {
    type = find_type(declaration, *this);
    if (!type) return std::nullopt;
    if (!declaration.initial) return Variable{declaration.name, *type};
  }
  const std::optional<Expression> initial = parse(*declaration.initial, {}, type);
  if (!initial) return std::nullopt;
  if (initial->op == Op::constant)
    return Variable{declaration.name, initial->type, initial->constant};
  error(declaration.where, fmt::format("the default of '{}' must be a constant", declaration.name));
  return std::nullopt;
}

bool Library::check_word(const std::string& name, const Where& where) {
  if (is_free_word(name)) return true;
  error(where, fmt::format("'{}' cannot be used in an expression; write a name of letters, digits "
                           "and underscores that is no keyword",
                           name));
  return false;
}

}  // namespace yonder::graph
