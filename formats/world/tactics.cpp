// selectors.yaml and points.yaml.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "formats/graphs/load_graphs.h"
#include "formats/world/parts.h"
#include "sim/tactics/criteria.h"
#include "sim/tactics/points.h"

namespace yonder::formats {
namespace {

constexpr std::size_t max_selectors = 10'000;
constexpr std::int64_t max_top = 32;
constexpr double max_walkers_radius_m = 100;

std::vector<Value> at_most(std::vector<Value> criteria, Value list) {
  if (criteria.size() <= max_criteria) return criteria;
  list.error(fmt::format("{} has {} entries at most", quote(list.node().key), max_criteria));
  return {};
}

void read_filters(Value list, const graph::Vocabulary& vocabulary, Judging& judging) {
  for (const Value item : at_most(list.items(), list)) {
    auto expression = read_expression(item, vocabulary, graph::ValueType{graph::Type::boolean});
    if (!expression) continue;
    const Effort effort = tactics::effort_of(*expression);
    judging.filters.push_back(
        {item.node().text, std::make_shared<graph::Expression>(std::move(*expression)), effort});
  }
  std::ranges::stable_sort(judging.filters, {}, &Criterion::effort);
}

void read_scores(Value mapping, const graph::Vocabulary& vocabulary, Judging& judging) {
  for (const Value entry : at_most(mapping.entries(), mapping)) {
    auto expression = read_score(entry, vocabulary);
    if (!expression) continue;
    if (tactics::effort_of(*expression) == Effort::search)
      entry.error(
          "a score is worked out for every candidate, so it may not search for a path; "
          "ask that under 'filters'");
    judging.scores.push_back({entry.node().key, std::move(expression)});
  }
}

Judging read_judging(Fields& fields, const graph::Vocabulary& vocabulary) {
  const std::array<std::string, 3> picks{"best", "top", "weighted"};
  Judging judging;
  read_filters(fields.optional("filters"), vocabulary, judging);
  read_scores(fields.optional("scores"), vocabulary, judging);
  const Value pick = fields.optional("pick");
  const std::optional<std::size_t> way = pick.one_of("way to pick", picks);
  judging.pick = static_cast<Pick>(way.value_or(0));
  const Value count =
      judging.pick == Pick::top ? fields.required("count") : fields.optional("count");
  if (judging.pick == Pick::top)
    judging.count = count.integer_or(1, max_top, 1);
  else if (count && (way || !pick))
    count.error("'count' is only for 'pick: top'");
  return judging;
}

bool is_among_allies(Value among) {
  return among.one_of("side", std::array<std::string, 2>{"enemies", "allies"}) == 1U;
}

void read_selector(Value definition, const graph::Vocabulary& vocabulary, SelectorDef& selector) {
  Fields fields(definition);
  selector.among_allies = is_among_allies(fields.optional("among"));
  const Value senses = fields.optional("senses");
  for (const Value item : senses.items())
    selector.senses.push_back(static_cast<Sense>(item.one_of("sense", sense_names()).value_or(0)));
  if (!senses) selector.senses = {Sense::sight, Sense::hearing, Sense::damage, Sense::report};
  if (selector.senses.empty()) senses.refuse("one or more of sight, hearing, damage and report");
  selector.judging = read_judging(fields, vocabulary);
}

Anchor read_anchor(Value written, Anchor fallback) {
  const std::optional<std::size_t> at = written.one_of("anchor", anchor_names());
  return at ? static_cast<Anchor>(*at) : fallback;
}

void read_pattern(Value written, double most_m, PointQueryDef& query) {
  constexpr float most_per_side = 32;
  Fields fields(written);
  const bool is_path = query.pattern == Pattern::path;
  query.centre = is_path ? read_anchor(fields.optional("to"), Anchor::target)
                         : read_anchor(fields.optional("around"), Anchor::self);
  if (query.pattern == Pattern::cover) {
    const Value from = fields.optional("from");
    query.threat = read_anchor(from, Anchor::target);
    if (query.threat == Anchor::self) from.refuse("somebody to hide from, such as 'target'");
  }
  if (query.pattern == Pattern::ring)
    query.per_ring = fields.optional("points").integer_or(1, max_query_points, query.per_ring);
  else
    query.spacing_m = fields.optional("spacing").number(0.25, most_m).value_or(query.spacing_m);
  if (is_path) return;

  const Value radius = fields.required("radius");
  for (const Value each : query.pattern == Pattern::ring ? radius.items() : std::vector{radius})
    if (const std::optional<float> metres = each.number(0.1, most_m))
      query.radii_m.push_back(*metres);
  if (radius.is(Shape::list) && radius.node().children.empty()) radius.refuse("one radius or more");
  if (query.radii_m.empty()) return;
  const bool vast =
      query.pattern != Pattern::ring && query.radii_m.front() > most_per_side * query.spacing_m;
  if (vast || tactics::count_points(query) > max_query_points)
    written.error(
        fmt::format("this lays out more than {} points; ask for fewer, or a smaller "
                    "radius, or more 'spacing'",
                    max_query_points));
}

void read_query(const Atlas& atlas, Value definition, const graph::Vocabulary& vocabulary,
                PointQueryDef& query) {
  constexpr std::array patterns{"ring", "grid", "cover", "path"};
  const double most_m = atlas.scaled_for_any(max_walkers_radius_m);
  Fields fields(definition);
  int given = 0;
  for (std::size_t nth = 0; nth < patterns.size(); ++nth) {
    const Value written = fields.optional(patterns.at(nth));
    if (!written || ++given > 1) continue;
    query.pattern = static_cast<Pattern>(nth);
    read_pattern(written, most_m, query);
  }
  if (given != 1)
    definition.error("a point query needs exactly one of 'ring', 'grid', 'cover' and 'path'");
  query.reserves_m = fields.optional("reserve").number(0.1, most_m).value_or(query.reserves_m);
  query.judging = read_judging(fields, vocabulary);
}

// Skills are checked against it before the selector itself can be read.
bool says_allies(Value definition) {
  const Value among = definition.peek("among");
  return among && among.node().text == "allies";
}

}  // namespace

std::shared_ptr<const graph::Expression> read_score(Value written,
                                                    const graph::Vocabulary& vocabulary) {
  std::optional<graph::Expression> expression = read_expression(written, vocabulary, {});
  if (!expression) return nullptr;
  const graph::Type type = expression->type.type;
  if (type == graph::Type::duration || type == graph::Type::name)
    written.refuse("a number, a fraction or a condition");
  return std::make_shared<const graph::Expression>(std::move(*expression));
}

TacticsSource name_tactics(Loading& loading) {
  Tactics& tactics = loading.world.tactics;
  const std::vector<std::string> built_in = selector_names(loading.world);
  TacticsSource source{.point_queries = loading.yaml_definitions("points.yaml", "point_query")};
  for (const Value definition : loading.yaml_definitions("selectors.yaml", "selector")) {
    const std::string& name = definition.node().key;
    if (std::ranges::count(built_in, name) > 0) {
      definition.error(quote(name) + " is the name of a built-in selector");
    } else if (tactics.selectors.size() == max_selectors) {
      definition.error(fmt::format("a world has {} selectors at most", max_selectors));
    } else if (tactics.selectors.add({name, says_allies(definition)})) {
      source.selectors.push_back(definition);
    }
  }
  for (const Value definition : source.point_queries)
    tactics.point_queries.add({.name = definition.node().key});
  return source;
}

void load_tactics(Loading& loading, const TacticsSource& source,
                  const graph::Vocabulary& vocabulary) {
  Tactics& all = loading.world.tactics;
  if (!loading.worth_reporting("skill") || !loading.worth_reporting("status")) return;
  graph::Vocabulary named = with_names(vocabulary, loading.world);
  named.sets.add({"kind", loading.world.kinds.names()});
  const graph::Vocabulary of_others = tactics::for_selectors(named);
  for (const Value it : source.selectors)
    read_selector(it, of_others, all.selectors[all.selectors.find(it.node().key)]);
  const graph::Vocabulary of_points = tactics::for_points(named);
  for (const Value it : source.point_queries) {
    read_query(loading.world.atlas, it, of_points,
               all.point_queries[all.point_queries.find(it.node().key)]);
  }
}

}  // namespace yonder::formats
